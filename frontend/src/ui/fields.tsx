import { type ComponentProps, type ReactNode, useId } from "react";

type Labelled = { label: ReactNode; hint?: ReactNode; hideLabel?: boolean };
type Wiring = { id: string; "aria-describedby": string | undefined };

function Field({ label, hint, hideLabel, control }: Labelled & { control: (wiring: Wiring) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      {control({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function TextField({ label, hint, hideLabel, ...rest }: Labelled & ComponentProps<"input">) {
  return <Field {...{ label, hint, hideLabel }} control={(wiring) => <input {...wiring} {...rest} />} />;
}

export function TextArea({ label, hint, hideLabel, ...rest }: Labelled & ComponentProps<"textarea">) {
  return <Field {...{ label, hint, hideLabel }} control={(wiring) => <textarea {...wiring} {...rest} />} />;
}

export function Select({ label, hint, hideLabel, ...rest }: Labelled & ComponentProps<"select">) {
  return <Field {...{ label, hint, hideLabel }} control={(wiring) => <select {...wiring} {...rest} />} />;
}

export function Checkbox({ label, hint, ...rest }: Omit<Labelled, "hideLabel"> & ComponentProps<"input">) {
  const id = useId();
  return (
    <div className="checkbox">
      <input type="checkbox" id={id} aria-describedby={hint ? `${id}-hint` : undefined} {...rest} />
      <label htmlFor={id}>{label}</label>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
