import math
import shutil
from types import SimpleNamespace

import huggingface_hub
import pandas as pd
import pytest
import sentencepiece
from huggingface_hub import errors
from langequity import load_table
from langequity.errors import UserError
from langequity.readers.user_unused import collected
from langequity.tokens import measure, passages, token_prices, train
from langequity.tokens.loading import download
from tokenizers import Padding, Tokenizer, Truncation, models, normalizers, pre_tokenizers

TEXT = {"en": "ab ab", "sw": "ba ba ba", "bo": "ཀཁགངཅ"}
LETTERS = {"?": 0, "a": 1, "b": 2, "ab": 3}


def saved(folder, model):
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.truncation, tokenizer.padding = Truncation(3), Padding(length=9)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


@pytest.mark.parametrize(
    "model",
    [
        models.BPE(LETTERS, [("a", "b")], unk_token="?", fuse_unk=True),
        models.BPE(LETTERS, [("a", "b")]),  # drops what it doesn't know
        models.WordPiece(LETTERS, unk_token="?", continuing_subword_prefix=""),
        models.Unigram([(piece, -1.0) for piece in LETTERS], unk_id=0),
    ],
)
def test_a_file_is_neither_cut_nor_padded_and_lost_text_has_no_price(tmp_path, model):
    for given in (saved(tmp_path, model), str(tmp_path / "tokenizer.json")):
        prices = token_prices(given, TEXT)
        assert prices.dropna().to_dict() == {"eng": 1, "swh": 3}
        assert math.isnan(prices["bod"])


def test_a_dropped_letter_is_lost_even_if_it_leaves_the_mark_for_a_word(tmp_path):
    tokenizer = Tokenizer(models.BPE({"▁": 0, "a": 1, "b": 2}, []))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Replace(" ", "▁"), normalizers.Prepend("▁")]
    )
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    found = measure(tmp_path, {"en": "ab ab", "sw": "ba ba ba", "bo": "abཀཁགངཅཆཇ"})
    assert found["lost"].to_dict() == {"eng": 0, "swh": 0, "bod": 0.7}


def test_a_sentencepiece_model(tmp_path):
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["ab ba"]),
        model_prefix=str(tmp_path / "spiece"),
        model_type="char",
        minloglevel=2,
    )
    assert token_prices(tmp_path, TEXT).dropna().to_dict() == {"eng": 1, "swh": 1.5}


@pytest.mark.parametrize(
    "function",
    [
        lambda text: [word if word.isascii() else "<unk>" for word in text.split()],
        lambda text: text.encode("ascii", "ignore").split(),
        lambda text: {"input_ids": [8, *(int(word.isascii()) for word in text.split()), 9]},
    ],
)
def test_a_function_that_loses_text_or_adds_marks(function):
    assert token_prices(function, TEXT).dropna().to_dict() == {"eng": 1, "swh": 1.5}


def test_a_gap_is_left_out_of_the_english_too():
    text = pd.DataFrame({"en": ["a", "b c d"], "sw": ["a b", None], "fr": ["e\u0301 ", " é"]})
    assert token_prices(str.split, text).to_dict() == {"eng": 1, "swh": 2, "fra": 0.5}
    assert measure(list, text).at["fra", "tokens"] == 3
    assert token_prices(str.split, {"en": ["a", "b c d"], "sw": ["a b", ""]})["swh"] == 2
    with pytest.raises(UserError, match="give only text"):
        passages(text.assign(id=[1, 2]))


@pytest.mark.parametrize(
    "files",
    [
        {"t/en.txt": "a b\nc d\n", "t/Swahili.txt": "\ufeffe\r\nf", "t/README.md": "About"},
        {"t/eng_Latn.devtest": "a b c d", "t/swh_Latn.devtest": "e\n\nf", "t/.DS_Store": ""},
        {"t/news.en-sw.en": "a b\nc d", "t/news.en-sw.sw": "e\nf"},
        {"t/story_English.txt": "a b\nc d", "t/story_Swahili.txt": "e\nf"},
        {"t": "id,English,Swahili,notes\n1,a b,e,x\n2,c d,f,\n3,g,,\n"},
        {"t": "sentence_eng_Latn\tsentence_swh_Latn\na b\te\nc d\tf\n"},
        {"t": "language;text\nen;a b\nen;c d\nsw;e\nsw;f\n"},
        {"t": "id,lang,text\n1,en,a b\n2,en,c d e\n1,sw,e\n"},
    ],
)
def test_a_reader_s_text_as_she_may_have_it(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode())
    assert token_prices(str.split, tmp_path / "t").to_dict() == {"eng": 1, "swh": 0.5}


def test_id_is_indonesian_only_if_it_holds_prose_and_unused_columns_are_named(tmp_path):
    (tmp_path / "t.csv").write_text("en,id,Swahli\ngood morning,selamat pagi,habari\n")
    with collected(notes := []):
        assert list(passages(tmp_path / "t.csv")) == ["eng", "ind"]
    assert "'Swahli' (names no language)" in notes[0]


@pytest.mark.parametrize(
    "content, message",
    [("fr,sw\na,b\n", "in English and another"), ("lang,text\nen,a\nen,b\nsw,c\n", "column 'id'")],
)
def test_a_text_that_cannot_be_compared(tmp_path, content, message):
    (tmp_path / "t.csv").write_text(content)
    with pytest.raises(UserError, match=message):
        passages(tmp_path / "t.csv")


def test_what_is_no_tokenizer_is_named(tmp_path):
    for name in ("a.json", "a.model"):
        (tmp_path / name).write_text("{}")
    for given, message in {
        tmp_path / "a.json": "can't be read as a tokenizer",
        tmp_path / "a.model": "can't be read as a tokenizer",
        tmp_path: "found none of tokenizer.json",
        "missing/tokenizer.json": "no such file",
        "not a name": "no model on the Hugging Face hub",
        len: "must return a list",
    }.items():
        with pytest.raises(UserError, match=message):
            token_prices(given, TEXT)


@pytest.mark.parametrize(
    "kind, message",
    [
        (errors.GatedRepoError, "is gated. Accept its terms"),
        (errors.RepositoryNotFoundError, "no model on the Hugging Face hub"),
        (errors.RemoteEntryNotFoundError, "found none of"),
        (errors.HfHubHTTPError, "refused or is out of reach"),
    ],
)
def test_the_hub_s_refusals_are_explained(monkeypatch, kind, message):
    def refuse(*_, **__):
        raise kind("no", response=SimpleNamespace(headers={}, request=None, status_code=403))

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    with pytest.raises(UserError, match=message):
        token_prices("some/model", TEXT)


def test_training_serves_the_heavier_language_and_loses_nothing(capfd):
    text = pd.DataFrame({"eng": ["free freedom"], "swh": ["huru uhuru"]})
    # Three marks, 256 bytes, nine characters and seven merges.
    english = train(text, pd.Series({"eng": 9, "swh": 1}), size=275)
    swahili = train(text, pd.Series({"eng": 1, "swh": 9}), size=275)
    assert english("free freedom") == ["▁free", "▁freedom"]
    assert len(swahili("huru uhuru")) == 2 < len(english("huru uhuru"))
    assert english("ཀ") == ["▁", "<0xE0>", "<0xBD>", "<0x80>"]
    assert capfd.readouterr() == ("", "")
    with pytest.raises(UserError, match="swh"):
        train(text, pd.Series({"eng": 1}))
    with pytest.raises(UserError, match="can't learn 10 tokens"):
        train(text, pd.Series({"eng": 1, "swh": 1}), size=10)


@pytest.mark.upstream
def test_gpt_2_on_the_declaration_agrees_with_the_bare_library():
    text, prices = passages(), token_prices("openai-community/gpt2")
    bare = Tokenizer.from_pretrained("openai-community/gpt2").compile()
    hindi, english = (len(bare.encode(" ".join(text[code])).ids) for code in ("hin", "eng"))
    assert prices["hin"] == hindi / english
    assert prices["hin"] == pytest.approx(
        load_table("tokens/prices").at[("GPT-2", "hin"), "price"], 1e-3
    )
    assert prices.notna().all()
    # Urdu's text ends with a note, and Tibetan's has no indents.
    assert text.at[30, "urd"].startswith("دفعہ ۳۰")
    assert text.at[1, "bod"].startswith("དོན་ཚན་དང་པོ")


@pytest.mark.upstream
@pytest.mark.parametrize(
    "model, files",
    [
        ("openai-community/gpt2", ["vocab.json", "merges.txt"]),
        ("google-bert/bert-base-uncased", ["vocab.txt", "tokenizer_config.json"]),
    ],
)
def test_older_files_give_the_counts_of_the_tokenizer_json(tmp_path, model, files):
    for file in files:
        shutil.copy(download(model, file), tmp_path)
    text = passages().head(2)
    pd.testing.assert_frame_equal(measure(tmp_path, text), measure(model, text))


def test_a_file_that_has_lost_lines_is_refused(tmp_path):
    for name, lines in {"en": 4, "de": 4, "sw": 2}.items():
        (tmp_path / f"{name}.txt").write_text("one two\n" * lines, encoding="utf-8")
    with pytest.raises(ValueError, match="has 2 lines, and most files have 4"):
        token_prices(str.split, text=tmp_path)
