"""The signature picture as a LaTeX document."""

from collections.abc import Sequence

from semsim.core.matching import ONE_TO_MANY
from semsim.render.layout import Strip, arrange, lay_out
from semsim.render.picture import View
from semsim.render.scene import Scene
from semsim.render.typography import shorten

_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "-": "-{}",  # two would join into a dash
}
_PREAMBLE = r"""% Compile with pdflatex.
% For other scripts and emoji, use lualatex with a font that has them.
\documentclass{article}
\usepackage{tikz}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
\definecolor{link}{HTML}{2F7FE0}
\definecolor{extra}{HTML}{D9730D}
\hoffset=-1in \voffset=-1in
\begin{document}
\setbox0=\vbox{\kern6pt\hbox{\kern6pt
\begin{tikzpicture}[x=0.62pt, y=0.62pt, font=\sffamily, >=stealth,
  word/.style={inner xsep=2.5pt, text height=1.7ex, text depth=0.4ex, rounded corners=3pt},
  linked/.style={word, draw=link, fill=link!12},
  unlinked/.style={word, draw, dotted},
  dependency/.style={->, black!60, rounded corners=4pt},
  relation/.style={font=\sffamily\scriptsize, fill=white, inner sep=0.8pt, text=black!80}]"""
_ENDING = r"""\end{tikzpicture}\kern6pt}\kern6pt}
% The page is cut to the picture. To use it in your own document, copy the tikzpicture.
\ifPDFTeX\pdfpagewidth=\wd0 \pdfpageheight=\ht0 \else\pagewidth=\wd0 \pageheight=\ht0 \fi
\shipout\box0
\end{document}
"""
_HALF_GAP, _BOX, _LEVEL = 70, 14, 22


def _escape_latex(text: str) -> str:
    return "".join(_SPECIAL.get(c, c) if c.isprintable() else " " for c in text)


def tikz(scene: Scene, view: View = View()) -> str:  # noqa: B008
    words_a, words_b = scene.words
    strips = [
        lay_out(words, text.dependencies if view.arcs else ()) if words else None
        for words, text in ((words_a, scene.a), (words_b, scene.b))
    ]
    upper, lower = strips
    links = []
    if upper and lower:
        links = [k for k in scene.links if k.a in upper.centres and k.b in lower.centres]
        arrange(upper, lower, links, 0, 0)
    links = list(filter(view.shows, links))
    lines = [_PREAMBLE]
    for side, strip, text, up in (("a", upper, scene.a, 1), ("b", lower, scene.b, -1)):
        if strip:
            linked = {getattr(link, side) for link in links}
            lines += _strip(side, strip, linked, text.collapsed, up)
    for link in links:
        style = "extra, dashed" if link.kind == ONE_TO_MANY else "link"
        lines.append(
            rf"\draw[{style}, line width={0.4 + 2.6 * link.weight**1.5:.2f}pt, opacity=0.8] "
            rf"(a{link.a}.south) .. controls +(0,-40) and +(0,40) .. (b{link.b}.north);"
        )
    return "\n".join([*lines, _ENDING])


def _strip(
    side: str, strip: Strip, linked: set[int], collapsed: frozenset[int], up: int
) -> Sequence[str]:
    y, lines = up * _HALF_GAP, []
    for word in strip.words:
        k = word.position
        style = "word" if word.is_punctuation or k in collapsed else "unlinked"
        if k in linked:
            style = "linked"
        form = _escape_latex(shorten(word.form))
        shown = rf"\textit{{{form}}}" if k in collapsed else form
        lines.append(rf"\node[{style}] ({side}{k}) at ({strip.centres[k]:.1f},{y}) {{{shown}}};")
    for arc in strip.arcs:
        start, end = strip.ends(arc)
        label = _escape_latex(shorten(arc.dependency.label))
        base, top = y + up * _BOX, y + up * (_BOX + arc.level * _LEVEL - 4)
        lines.append(
            rf"\draw[dependency] ({start:.1f},{base}) -- ({start:.1f},{top}) -- "
            rf"node[relation, {'above' if up > 0 else 'below'}=0.5pt] {{{label}}} "
            rf"({end:.1f},{top}) -- ({end:.1f},{base});"
        )
    return lines
