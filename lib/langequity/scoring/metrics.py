"""The usual metrics: their names, direction and scale."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple


class Metric(NamedTuple):
    """A metric, with its scores taken as fractions: 35 BLEU is 0.35."""

    name: str
    #: The score that has utility 0, and the one that has utility 1. None if there is no scale.
    worst: float | None = 0.0
    best: float | None = 1.0
    #: The share of items answered rightly, so guessing and sample size have known effects.
    proportion: bool = False
    may_be_negative: bool = False
    #: Real systems score under 1 of 100, so a small score says nothing about the scale.
    often_tiny: bool = False

    @property
    def is_error_rate(self) -> bool:
        return self.best == 0


#: Blasi et al. divide BLEU by the best published score, since no system nears 100.
BEST_BLEU = 0.7

# In order of preference, for files that give several. Patterns match a name without separators.
_PATTERNS = {
    r"acc|accuracy|top1|top1acc(uracy)?": Metric("accuracy", proportion=True),
    r"accnorm|normali[sz]edacc(uracy)?": Metric("normalised accuracy", proportion=True),
    r"em|exact|exactmatch": Metric("exact match", proportion=True),
    r"pass(at)?1": Metric("pass@1", proportion=True),
    r"(macro|micro|weighted)?(f1|f1score|fscore|fmeasure)(macro|micro|weighted)?": Metric("F1"),
    r"chrf2?(\+\+|pp)": Metric("chrF++"),
    r"chrf2?\+?": Metric("chrF"),
    r"spbleu(200)?": Metric("spBLEU", best=BEST_BLEU, often_tiny=True),
    r"spbleu10[01]": Metric("spBLEU-101", best=BEST_BLEU, often_tiny=True),
    r"(sacre)?bleu4?": Metric("BLEU", best=BEST_BLEU, often_tiny=True),
    r"x?comet(kiwi)?(22|20)?": Metric("COMET", may_be_negative=True),
    r"bleurt(20)?": Metric("BLEURT", may_be_negative=True),
    r"bertscore": Metric("BERTScore", may_be_negative=True),
    r"meteor": Metric("METEOR"),
    r"rouge([12l]|lsum)?": Metric("ROUGE"),
    r"las": Metric("LAS"),
    r"uas": Metric("UAS"),
    r"upos": Metric("UPOS"),
    r"ndcg((at)?\d+)?": Metric("nDCG"),
    r"mrr((at)?\d+)?": Metric("MRR"),
    r"map((at)?\d+)?|(cosine|max)?ap|averageprecision": Metric("average precision"),
    r"precision((at)?\d+)?": Metric("precision"),
    r"recall((at)?\d+)?": Metric("recall"),
    r"(roc)?auc|auroc": Metric("AUC"),
    r"vmeasure": Metric("V-measure"),
    r"(cosine)?(spearman|pearson)r?|mcc|correlation": Metric("correlation", may_be_negative=True),
    r"mainscore": Metric("main score", may_be_negative=True),
    r"utility": Metric("utility"),
    r"cer|char(acter)?errorrate": Metric("CER", worst=1, best=0, often_tiny=True),
    r"wer|worderrorrate": Metric("WER", worst=1, best=0),
    r"ter": Metric("TER", worst=1, best=0),
    r"(phoneme)?errorrate|xsim(\+\+)?": Metric("error rate", worst=1, best=0, often_tiny=True),
    r"(word|byte)?perplexity|ppl": Metric("perplexity", worst=None, best=None),
    r"loss|nll|bitsperbyte|bp[bc]|mcd|mos|mae|r?mse|metricx(2\d)?|fertility|selfbleu": Metric(
        "unbounded", worst=None, best=None
    ),
}
_ANY_PATTERN = re.compile("|".join(_PATTERNS))
_BOUNDARY = re.compile(r"[\s_\-/:.,(\[]+")


@cache
def find_metric(name: str) -> Metric | None:
    """Return the metric that a whole name spells, if it is a usual one.

    >>> find_metric("chrF2++").name, find_metric("WER (%)").is_error_rate, find_metric("XLM-R")
    ('chrF++', True, None)
    """
    text = unicodedata.normalize("NFKC", name).casefold()
    # The harness's answer filter, as in "exact_match [strict-match]", is no part of the name.
    # Nor is WMT's reference, as in "bleu-refA".
    key = re.sub(r" \[.*\]$|-(ref[a-z]|all)$|[^\w+]|_", "", text)
    for spelling in (key, re.sub(r"^(mean|avg|average)|(score|pct|percent)$", "", key)):
        if _ANY_PATTERN.fullmatch(spelling):
            return next(_PATTERNS[each] for each in _PATTERNS if re.fullmatch(each, spelling))
    return None


def preference(name: str) -> tuple[int, str]:
    """Return a key that sorts metrics in the order of preference, with unknown ones last."""
    return [*_PATTERNS.values(), None].index(find_metric(name)), name


def split_metric(heading: str) -> tuple[str, str]:
    """Split a heading into what it measures and its metric. Either may be empty.

    >>> split_metric("swh_Latn-acc_norm"), split_metric("F1 (mBERT)"), split_metric("XLM-R")
    (('swh_Latn', 'acc_norm'), ('mBERT', 'F1'), ('XLM-R', ''))
    """
    if find_metric(heading):
        return "", heading
    if re.match(r"1(00)? ?[-−–]", heading):  # 1-WER is no error rate
        return heading, ""
    cuts = [(heading[: gap.start()], heading[gap.end() :]) for gap in _BOUNDARY.finditer(heading)]
    for rest, metric in [*cuts, *((after, before) for before, after in reversed(cuts))]:
        if find_metric(metric):
            return _unbracketed(rest), _unbracketed(metric)
    return heading, ""


def metric_in(text: str) -> str:
    """Return the metric that a title or a file's name mentions, if it mentions just one.

    >>> metric_in("Flores-200-Eng-X-chrF"), metric_in("qa_exact_match_v2"), metric_in("BLEU, TER")
    ('chrF', 'exact match', '')
    """
    if inverted := re.search(r"(?i)(?<![\w.-])1(00)? ?[-−–] ?[wct]er\b", text):
        return inverted[0]  # no usual metric, so its direction is asked for
    for first, second in re.findall(r"([^\W_]+\+*) ?/ ?([^\W_]+\+*)", text):
        if find_metric(first) and find_metric(second):
            return f"{first}/{second}"  # each cell holds both
    words, found = re.findall(r"[^\W_]+\+*", text), set()
    while words:
        phrases = [" ".join(words[:length]) for length in (3, 2, 1)]
        phrase = next(filter(find_metric, phrases), "")
        found.add(plain_name(phrase))
        words = words[phrase.count(" ") + 1 :]
    found.discard("")
    return found.pop() if len(found) == 1 else ""


@cache
def plain_name(name: str) -> str:
    """Return one spelling for a metric, keeping a name such as ROUGE-2 that says more than ours.

    >>> plain_name("Acc. (%)"), plain_name("ndcg_at_10")
    ('accuracy', 'ndcg_at_10')
    """
    metric = find_metric(name)
    kind = r"\[|-ref|-all|macro|micro|weighted|rouge|bleu.?4|(at|@).?\d|comet.|spearman|pearson|mcc"
    says_more = re.search(kind, name, re.IGNORECASE)
    return name if metric is None or metric.best is None or says_more else metric.name


def _unbracketed(text: str) -> str:
    return text if "(" in text or "[" in text else text.rstrip(")]")
