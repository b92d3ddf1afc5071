"""An agreement report as CSV, and as tables for a paper."""

import csv
import io
import re
from collections.abc import Iterator

from corpus.record import Layer
from workflow.agreement.results import AgreementReport, LayerAgreement, PairAgreement, Work, is_coefficient

NOTHING = "nothing to compare"

_WORKS: tuple[Work, ...] = ("blind", "assisted")
_CHAIN_METRICS = {"muc": "MUC", "bcub": "B$^3$", "ceafe": "CEAF$_e$", "lea": "LEA", "conll": "CoNLL"}
_LAYER_NAMES: dict[Layer, str] = {"entity_coreference": "Entity chains", "event_coreference": "Event chains"}
_LATEX_SPECIALS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}

_Row = tuple[str, LayerAgreement, list[str]]


def as_csv(report: AgreementReport) -> str:
    """One row for each figure. Where there is nothing to compare, the value is empty."""
    writer = csv.writer(written := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["annotators", "work", "layer", "measure", "value", "low", "high", "documents"])
    for pair in _pairs(report):
        # A user name may begin as a formula does.
        names = re.sub(r"^(?=[=+@-])", "'", " ".join(pair.annotators))
        for work in (*_WORKS, "all") if pair.blind and pair.assisted else _WORKS:
            for layer, figures in pair.of(work).items():
                for measure, value in figures.measures().items():
                    interval = figures.intervals.get(measure, (None, None))
                    writer.writerow([names, work, layer, measure, value, *interval, figures.documents])
                for name, count in figures.counts.items():
                    writer.writerow([names, work, layer, f"count_{name}", count, None, None, figures.documents])
    return written.getvalue()


def as_latex(report: AgreementReport) -> str:
    tables = [table for pair in _pairs(report) for work in _WORKS for table in _tables(pair, work)]
    return "\n".join([r"% Needs \usepackage{booktabs}.", *(tables or [f"% There is {NOTHING}.\n"])])


def as_text(report: AgreementReport) -> str:
    lines = []
    for pair in _pairs(report):
        for work in _WORKS:
            lines += [f"{', '.join(pair.annotators)}: {work} work"] if pair.of(work) else []
            for layer, figures in pair.of(work).items():
                lines.append(f"  {layer} (documents: {figures.documents})")
                lines += [
                    f"    {measure:30}{_number(figures, measure) or NOTHING:>6} {_interval(figures, measure)}".rstrip()
                    for measure in figures.measures()
                ]
    return "\n".join(lines or ["Nothing to compare: no two annotators have finished a layer of one document."]) + "\n"


def _pairs(report: AgreementReport) -> list[PairAgreement]:
    return [*report.pairs, *([report.pooled] if report.pooled else [])]


def _tables(pair: PairAgreement, work: Work) -> Iterator[str]:
    spans: list[_Row] = []
    values: list[_Row] = []
    chains: list[_Row] = []
    links: list[_Row] = []
    for layer, figures in pair.of(work).items():
        name, measures = _LAYER_NAMES.get(layer, layer.replace("_", " ").capitalize()), figures.measures()
        if "f1" in measures:
            spans.append((name, figures, ["f1", "overlap_f1"]))
        for value in figures.confusion:
            prefix = "" if value == layer else f"{value}_"
            values.append((value.capitalize(), figures, [prefix + each for each in ("observed", "kappa", "alpha")]))
        if "conll_f1" in measures:
            chains.append((name, figures, [f"{metric}_f1" for metric in _CHAIN_METRICS]))
            without = [f"{metric}_f1_without_singletons" for metric in _CHAIN_METRICS]
            chains.append((r"\quad without singletons", figures, without))
        if "part_whole_f1" in measures:
            links.append((name, figures, ["part_whole_f1", "type_token_f1"]))
    who = f"between {' and '.join(map(_escaped, pair.annotators))}, {work} work"
    for what, columns, rows in (
        ("spans (F1)", ["Exact", "Overlap"], spans),
        ("properties and roles", [r"Observed (\%)", r"$\kappa$", r"$\alpha$"], values),
        ("chains (F1 over aligned mentions)", list(_CHAIN_METRICS.values()), chains),
        ("typed links (F1)", ["Part/whole", "Type/token"], links),
    ):
        if rows:
            yield _table(f"Agreement on {what} {who}", columns, rows)


def _table(caption: str, columns: list[str], rows: list[_Row]) -> str:
    body = [
        " & ".join([name, str(figures.documents), *(_cell(figures, measure) for measure in measures)]) + r" \\"
        for name, figures, measures in rows
    ]
    legend = rf"In brackets: 95\% bootstrap intervals. A dash: {NOTHING}, or not defined."
    return "\n".join(
        [
            r"\begin{table*}",
            r"\centering\small",
            rf"\begin{{tabular}}{{l{'r' * (len(columns) + 1)}}}",
            r"\toprule",
            " & ".join(["Layer", "Docs", *columns]) + r" \\",
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
            rf"\caption{{{caption}. {legend}}}",
            r"\end{table*}",
            "",
        ]
    )


def _cell(figures: LayerAgreement, measure: str) -> str:
    number, interval = (text.replace("-", "$-$") for text in (_number(figures, measure), _interval(figures, measure)))
    return rf"{number} {{\scriptsize {interval}}}" if interval else number or "--"


def _number(figures: LayerAgreement, measure: str) -> str:
    value = figures.measures().get(measure)
    return "" if value is None else _formatted(value, measure)


def _interval(figures: LayerAgreement, measure: str) -> str:
    bounds = figures.intervals.get(measure)
    return f"[{', '.join(_formatted(bound, measure) for bound in bounds)}]" if bounds else ""


def _formatted(value: float, measure: str) -> str:
    return f"{value:.2f}" if is_coefficient(measure) else f"{value:.1f}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\~^&%$#_{}]", lambda found: _LATEX_SPECIALS.get(found[0], f"\\{found[0]}"), text)
