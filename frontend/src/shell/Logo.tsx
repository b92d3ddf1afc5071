/** The drawing of logo.svg, which is the tab's icon. As an image it would cost each page a document of its own. */
export function Logo({ size = 26 }: { size?: number }) {
  return (
    <svg viewBox="0 0 32 32" width={size} height={size} aria-hidden>
      <rect width="32" height="32" rx="7" fill="#1f4e79" />
      <path
        d="M6 9c9 0 6 7 14 7M6 23c9 0 6-7 14-7M6 16h20"
        fill="none"
        stroke="#fbf8f1"
        strokeWidth="2.4"
        strokeLinecap="round"
      />
    </svg>
  );
}
