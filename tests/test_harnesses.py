import importlib.util
import json
import os
import re
from collections import Counter, defaultdict
from pathlib import Path

import pandas as pd
import pytest
from langequity import score
from langequity.errors import UserError
from langequity.readers.harness_tasks import read_name
from langequity.resolver import individual, lookup

from tests.score_helpers import by_entry, noted, read, utility

_FIELD = re.compile(
    r"""^"?(task|group|dataset_name|doc_to_target)"?: *["']?([^"'#\n\[]+?)["']? *$""", re.MULTILINE
)


@pytest.fixture(scope="module")
def installed():
    """The fields of each task and group of the installed harness, which is never imported."""
    spec = importlib.util.find_spec("lm_eval")
    if spec is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("see requirements-no-deps.txt")
    root = Path(spec.submodule_search_locations[0]) / "tasks"
    tasks = {}
    for path in root.rglob("*.yaml"):
        fields = dict(_FIELD.findall(path.read_text(encoding="utf-8")))
        if name := fields.get("task") or fields.get("group"):
            tasks[name] = fields | {
                "folder": path.relative_to(root).parts[0],
                "read": read_name(name),
            }
    return tasks


@pytest.fixture
def save(tmp_path):
    def write(content, name="results.json"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return write


def harness(accuracies, **others):
    return {"results": {name: {"acc,none": value} for name, value in accuracies.items()}, **others}


def mteb(*entries, task="Toy", split="test"):
    rows = [
        {"hf_subset": subset, "languages": tags, "main_score": value, "f1": value, "accuracy": 1}
        for subset, tags, value in entries
    ]
    return {"task_name": task, "scores": {split: rows}}


def _code(label):
    found = lookup(label, prefer="code")
    return individual(found[0].code) if len(found) == 1 else None


def test_installed_tasks_have_the_language_of_their_data(installed):
    """A task's name is checked against the subset of the data set that it loads."""
    compared, wrong, missed = 0, set(), defaultdict(set)
    for name, fields in installed.items():
        task = fields["read"]
        subset = fields.get("dataset_name", "")
        if subset != "KSM" and (code := _code(subset)):  # KSM is Korean School Math
            compared += 1
            if not task.label:
                missed[fields["folder"]].add(code)
            elif code not in map(individual, (task.label, task.target)):
                wrong.add(name)
    assert compared > 3000 and wrong == set()
    # Subjects such as "law" spell a code by chance; ULQA's Uyghur tasks are nug, wag, wub and wum.
    assert [folder for folder, codes in missed.items() if len(codes) > 2] == ["ulqa"]


def test_installed_translation_tasks_go_into_the_language_of_their_target(installed):
    targets = {
        name: found[1]
        for name, fields in installed.items()
        if (
            found := re.search(
                r"(?:sentence_|translation\W+)(\w+)", fields.get("doc_to_target", "")
            )
        )
        and _code(found[1])
    }
    # This one is left out: its name gives the opposite direction.
    assert targets.pop("wmt-ro-en-t5-prompt") and len(targets) > 500
    found = {name: individual(installed[name]["read"].target) for name in targets}
    assert found == {name: _code(target) for name, target in targets.items()}


def test_installed_tasks_of_one_family_differ_in_language_or_variety(installed):
    known = [fields["read"] for fields in installed.values() if fields["read"].label]
    assert len(set(known)) == len(known) > 9000


def test_every_installed_family_that_spells_languages_is_known(installed):
    """Three names that differ only in a code are a family. Evalita's letters are its tasks."""
    siblings = Counter(
        f"{name[: word.start()]}*{name[word.end() :]}"
        for name, fields in installed.items()
        if not fields["read"].label and not name.startswith("evalita")
        for word in re.finditer(r"(?<=[_-])[a-z]{2,3}(?=$|[_-])", name)
        if _code(word[0])
    )
    # flores_es and its like average both directions.
    assert [family for family, count in siblings.items() if count > 2] == ["flores_*"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mmmlu_pt_br", ("mmmlu", "por", "")),
        ("mmmlu_yo_ng_anatomy", ("mmmlu_anatomy", "yor", "")),
        ("mmmlu_es_la", ("mmmlu", "spa", "")),
        ("mmmlu_ar_xy", ("mmmlu", "ara", "")),
        ("pisa_ch", ("pisa", "zho", "")),
        ("xwinograd_jp", ("xwinograd", "jpn", "")),
        ("mgsm_en_cot_de", ("mgsm_en_cot", "deu", "")),
        ("truthfulqa_hi_mc1", ("truthfulqa_mc1", "hin", "")),
        ("multiblimp_eng", ("multiblimp", "eng", "")),
        ("include_base_44_albanian", ("include_base_44", "sqi", "")),
        ("include_base_44_north macedonian", ("include_base_44", "mkd", "")),
        ("hrm8k_math", ("hrm8k_math", "kor", "")),
        ("AraDiCE_piqa_msa", ("AraDiCE_piqa", "arb", "")),
        ("xlsum_pidgin_prompt_1", ("xlsum_prompt_1", "pcm", "")),
        ("my_task_mos_Latn", ("my_task", "mos", "")),
        ("mlqa_de_de", ("mlqa", "deu", "")),
        ("mlqa_de_hi", ("mlqa", "deu", "hin")),
        ("wmt16-ro-en", ("wmt16", "ron", "eng")),
        ("translation_dr_msa_doda", ("translation_doda", "ary", "arb")),
        ("flores200:swh_Latn-eng_Latn", ("flores200", "swh", "eng")),
        ("tatoeba_ceb", ("tatoeba", "ceb", "eng")),
        ("tatoeba_tgl", ("tatoeba", "eng", "tgl")),
    ],
)
def test_families_spell_their_languages(name, expected):
    assert read_name(name)[:3] == expected


@pytest.mark.parametrize(
    "name",
    ["agieval_jec_qa_ca", "agieval_lsat_ar", "haerae_hi", "mmlu_pro", "evalita-mp_te", "flores_es",
     "exam_it", "phrases_ca-va", "flores200:ace_Arab-ace_Latn", "bertaqa_en_mt_nllb"],
)  # fmt: skip
def test_other_names_have_no_language(name):
    assert read_name(name).label == ""


def test_a_users_own_family_needs_its_name(save):
    path = save(harness({"exam_it": 0.5, "exam_sw": 0.4}))
    with pytest.raises(UserError, match="--task NAME"):
        score(path)
    assert utility(read(path, task="exam")) == {"ita": 0.5, "swh": 0.4}


@pytest.mark.parametrize("suffix", ["", ",none"])
def test_the_harness_in_both_formats(save, suffix):
    def entry(value):
        scores = {f"acc{suffix}": value, f"acc_stderr{suffix}": 0.01, f"perplexity{suffix}": 9}
        return scores | {"name": "a", "alias": "a", "sample_len": 500}

    names = {"xwinograd": 0.1, "xwinograd_jp": 0.7, "lambada_openai_mt_de": 0.4, "piqa": 0.2}
    content = {
        "results": {name: entry(value) for name, value in names.items()},
        "config": {"model_args": "pretrained=lab/toy,dtype=float16"},
    }
    report = score(save(content))
    assert by_entry(report) == {
        ("lab/toy", "lambada_openai_mt"): {"deu": 0.4},
        ("lab/toy", "xwinograd"): {"jpn": 0.7},
    }
    assert noted(report, "piqa") and not noted(report, "sample_len")
    assert report.summary["m1_low"].notna().all()


def test_varieties_keep_the_better_score(save):
    varieties = {"por_latn_port": 0.65, "por_latn_braz": 0.7, "als_latn": 0.55}
    path = save(
        harness({f"global_piqa_completions_{tag}": each for tag, each in varieties.items()})
    )
    assert utility(read(path)) == {"por": 0.7, "als": 0.55}


def test_pairs_keep_their_direction(save):
    chrf = {"es-en": 60, "en-es": 50, "es-eu": 40, "eu-es": 0.9}
    results = {f"spanish_bench_flores_{pair}": {"chrf,none": each} for pair, each in chrf.items()}
    assert read(save({"results": results})) == {
        ("your system", "spanish_bench_flores from Spanish"): {"eng": 0.6, "eus": 0.4},
        ("your system", "spanish_bench_flores into Spanish"): {"eng": 0.5, "eus": 0.009},
    }


def test_a_language_group_hides_its_subjects(save):
    results = {"global_mmlu_de": 0.5, "global_mmlu_de_stem": 0.1}
    content = harness(results, group_subtasks={"global_mmlu_de": ["global_mmlu_de_stem"]})
    found = read(save(content))
    assert utility(found) == {"deu": 0.5} and noted(found, "global_mmlu_de_stem")


@pytest.mark.parametrize("suite", ["", "lighteval|"])
def test_lighteval(save, suite):
    results = {
        "mlmm_mmlu_deu_mcf:anatomy|5": {"acc": 0.2},
        "mlmm_mmlu_deu_mcf:virology|5": {"acc": 0.4},
        "mlmm_mmlu_deu_mcf:_average|5": {"acc": 0.3, "acc_stderr": 0.01},
        "xquad_hin|5": {"f1_hin": 0.6},
        "xquad_tha|5": {"f1_tha": 0.5},
        "xcopa:it|5": {"acc": 0.7},
        "xcopa:sw|5": {"acc": 0.5},
        "xcopa:_average|5": {"acc": 0.6},
    }
    content = {
        "config_general": {"model_name": "lab/toy"},
        "results": {suite + name: each for name, each in results.items()} | {"all": {"acc": 0.4}},
    }
    assert read(save(content)) == {
        ("lab/toy", "mlmm_mmlu_mcf"): {"deu": 0.3},
        ("lab/toy", "xquad"): {"hin": 0.6, "tha": 0.5},
        ("lab/toy", "xcopa"): {"ita": 0.7, "swh": 0.5},
    }


def test_lighteval_keeps_numbers_of_shots_apart(save):
    path = save({"results": {"xcopa:it|0": {"acc": 0.6}, "xcopa:it|5": {"acc": 0.7}}})
    assert [task for _, task in read(path)] == ["xcopa 0-shot", "xcopa 5-shot"]


PRINTED = """Running loglikelihood requests: 100%|██████████| 10/10
hf (pretrained=lab/toy), gen_kwargs: (None), limit: None, num_fewshot: None, batch_size: 8
|     Tasks      |Version|Filter|n-shot| Metric |   |Value |   |Stderr|
|----------------|------:|------|-----:|--------|---|-----:|---|-----:|
|MMMLU           |      1|none  |      |acc     |↑  |0.4000|±  |0.0100|
| - Yoruba       |      1|none  |      |acc     |↑  |0.3000|±  |0.0100|
|  - Yoruba stem |      1|none  |      |acc     |↑  |0.1000|±  |0.0100|
|xcopa_it        |      1|none  |     0|acc_norm|↑  |0.1000|±  |   N/A|
|                |       |none  |     0|acc     |↑  |0.7200|±  |0.0201|

| Groups  |Version|Filter|n-shot|Metric|   |Value |   |Stderr|
|---------|------:|------|------|------|---|-----:|---|-----:|
|MMMLU    |      1|none  |      |acc   |↑  |0.4000|±  |0.0100|
| - Yoruba|      1|none  |      |acc   |↑  |0.3000|±  |0.0100|
"""


def test_the_printed_table(save):
    other = PRINTED.replace("lab/toy", "lab/other").replace("0.7200", "0.5000")
    assert read(save(PRINTED + other, "runs.log")) == {
        ("lab/toy", "MMMLU"): {"yor": 0.3},
        ("lab/toy", "xcopa"): {"ita": 0.72},
        ("lab/other", "MMMLU"): {"yor": 0.3},
        ("lab/other", "xcopa"): {"ita": 0.5},
    }


@pytest.mark.parametrize("name", ["xcopa_it", "xcopa:it:0", r"lighteval\|xcopa:it\|0"])
def test_tables_printed_by_the_early_harness_and_lighteval(save, name):
    text = f"|Task|Version|Metric|Value| |Stderr|\n|-|-:|-|-:|-|-:|\n|{name}|0|acc|0.72|±|0.02|\n"
    assert read(save(text, "table.md")) == {("your system", "xcopa"): {"ita": 0.72}}


def test_mteb_keeps_cross_lingual_subsets_apart(save):
    content = mteb(("fr", ["fra-Latn"], 0.7), ("fr-en", ["fra-Latn", "eng-Latn"], 0.9))
    content["scores"] |= mteb(("fr", ["fra-Latn"], 0.1), split="dev")["scores"]
    report = score(save(content))
    assert utility(report) == {"fra": 0.7} and report.summary["metric"][0] == "F1"
    assert utility(read(save(content), split="dev")) == {"fra": 0.1}
    assert utility(read(save(content), metric="accuracy")) == {"fra": 1}
    assert utility(read(save(content), hub="en")) == {"fra": 0.9}


def test_mteb_leaves_out_programming_languages(save):
    found = read(save(mteb(("go", ["go-Code"], 0.9), ("es", ["spa-Latn"], 0.5))))
    assert utility(found) == {"spa": 0.5} and noted(found, "programming", "go")


def test_an_mteb_file_may_leave_its_task_and_subset_unnamed(save):
    assert utility(read(save(mteb((None, ["spa-Latn"], 0.5), task=None)))) == {"spa": 0.5}


def test_early_mteb_files(save):
    cosine = {"cos_sim": {"pearson": 0.7, "spearman": 0.8}, "euclidean": {"spearman": 0.1}}
    subsets = {"evaluation_time": 3, "de": cosine, "zh-CN": cosine, "de-it": cosine}
    early = {"mteb_dataset_name": "STS", "test": subsets}
    assert utility(read(save(early))) == {"deu": 0.8, "cmn": 0.8}
    with pytest.raises(UserError, match="no scores by language"):
        score(save({"mteb_dataset_name": "STS", "test": cosine}))


def test_an_mteb_revision_folder_is_one_system_named_after_its_model(save):
    folder = save({"name": "lab/toy"}, "abc123/model_meta.json").parent
    save(mteb(("es", ["spa-Latn"], 0.5)), "abc123/Toy.json")
    save(mteb(("go", ["go-Code"], 0.9), task="Code"), "abc123/Code.json")
    trial = save(mteb(("es", ["spa-Latn"], 0.1)), "abc123/experiments/dim_64__fast/Toy.json")
    found = read(folder)
    assert found == {("lab/toy", "Toy"): {"spa": 0.5}} and noted(found, "dim_64")
    assert read(sorted(folder.glob("*.json"))) == found
    assert [*read(trial)] == [("lab/toy (dim_64__fast)", "Toy")]


@pytest.mark.parametrize(
    "text",
    ['{"results": {"piqa": {"acc": 1}}}', '{"results": {}}', '{"task_name": "a", "scores": [1]}',
     '{"results": {"xnli_de": {"acc": "high"}}}', '{"results": {"xnli_de": {}}, "config": 1}'],
)  # fmt: skip
def test_odd_results_are_refused(save, text):
    with pytest.raises(UserError, match=r"odd\.json"):
        score(save(text, "odd.json"))


def test_lighteval_s_corpus_metrics_have_no_interval_and_bleu_4_is_not_bleu(save):
    results = {
        "flores200:eng_Latn-swh_Latn|0": {"bleu": 14.0, "bleu_stderr": 0.01, "bleu_4": 0.09},
        "xquad_hin|0": {"f1_hin": 0.6, "f1_hin_stderr": 0.02},
    }
    path = save({"config_general": {"model_name": "m"}, "results": results})
    (row,) = score(path, metric="bleu").languages.itertuples()
    assert row.utility == 0.2 and pd.isna(row.low)
    assert score(path, metric="f1").languages["stderr"].tolist() == [0.02]


@pytest.mark.parametrize(
    ("before", "after", "run"),
    [
        ("|     0|", "|     5|", "lab/toy (5-shot)"),
        ("lab/toy", "lab/toy,revision=step9", "lab/toy (revision step9)"),
    ],
)
def test_a_model_s_runs_are_named_after_what_differs(save, before, after, run):
    other = PRINTED.replace(before, after).replace("0.7200", "0.5000")
    found = read(save(PRINTED + other, "runs.log"), task="xcopa")
    assert len(found) == 2 and found[run, "xcopa"] == {"ita": 0.5}


def test_saved_runs_differ_by_revision(tmp_path):
    for revision, value in (("a", 0.4), ("b", 0.6)):
        config = {"model_args": f"pretrained=m,revision={revision},dtype=auto"}
        content = {"results": {"xnli_sw": {"acc,none": value}}, "config": config}
        (tmp_path / f"{revision}.json").write_text(json.dumps(content))
    assert read(tmp_path) == {
        ("m (revision a)", "xnli"): {"swh": 0.4},
        ("m (revision b)", "xnli"): {"swh": 0.6},
    }


def test_an_mteb_subset_s_name_beats_a_wrong_tag_but_not_a_more_exact_one(save):
    subsets = ("zh-CN", ["cmo-Hans"], 0.6), ("ar", ["ary-Arab"], 0.5), ("dev", ["som-Latn"], 0.4)
    found = read(save(mteb(*subsets, ("uk", ["eng-Latn"], 0.3))))
    assert utility(found) == {"cmn": 0.6, "ary": 0.5, "som": 0.4, "eng": 0.3}
