import pytest

from p2pblank.errors import Problem
from p2pblank.library.formats.decoding import decode
from tests.support.files import cards_in, questions_in

WESTERN = "Which café sells crème brûlée… for ¾ of a £?,Señor Jörg’s “São João”\n"
OLD = {
    "cp1252": [
        WESTERN,
        "Pokémon\n",
        "Größe,Ärger\n",
        "Où est-il à Noël ?,Chez sa mère\nQuel été fut le plus chaud ?,Le dernier\n",
        "Smørrebrød på Ærø\n",
    ],
    "cp1250": [
        "Které zvíře žije v řece?,Bobr říční a čolek\n",
        "Która rzeka płynie przez Łódź?,Żadna\n",
    ],
    "cp1254": ["Türkiye'nin başkenti neresidir?,Doğru yanıt Ankara\n"],
    "cp1257": ["Kokia yra didžiausia upė?,Nemunas į jūrą\n"],
    "mac-roman": ["Pokémon café,Crème brûlée\n"],
    "cp850": ["Größe der Bären,Käse\n"],
    "cp1251": ["Какая река самая длинная в Европе?,Волга\nКто написал эту книгу?,Толстой\n"],
    "koi8-r": ["Какая река самая длинная в Европе?,Волга\nКто написал эту книгу?,Толстой\n"],
    "cp1253": [
        "Ποια είναι η πρωτεύουσα της Ελλάδας;,Αθήνα\nΠοιο είναι το ψηλότερο βουνό;,Όλυμπος\n"
    ],
    "cp1255": ["מהי בירת צרפת?,פריז\nכמה רגליים יש לעכביש?,שמונה\n"],
    "cp1256": ["ما هي عاصمة مصر؟,القاهرة\nما هو أطول نهر في العالم؟,النيل\n"],
    "cp932": ["日本でいちばん高い山はどこですか,富士山\n猫の足は何本ありますか,四本です\n"],
    "gbk": ["中国的首都是哪个城市,北京\n世界上最高的山是什么,珠穆朗玛峰\n"],
    "big5": ["中國的首都是哪個城市,北京\n世界上最高的山是什麼,聖母峰\n"],
    "cp949": ["한국의 수도는 어디입니까,서울\n세계에서 가장 높은 산은 무엇입니까,에베레스트\n"],
}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_needs_no_guess(encoding):
    assert decode(WESTERN.encode(encoding), None) == (WESTERN, [])


@pytest.mark.parametrize(("page", "text"), [(p, t) for p, texts in OLD.items() for t in texts])
def test_old_code_pages_are_told_apart_with_a_warning(page, text):
    decoded, (warning,) = decode(f"question,answer\n{text}".encode(page), None)
    assert decoded == f"question,answer\n{text}"
    assert "--encoding" in warning


def test_lines_may_differ_in_encoding():
    data = "Which city means “east”?,Tokyo\n".encode("cp1252") + "Where is Kraków?,Poland".encode()
    assert questions_in(data) == [
        ("Which city means “east”?", "Tokyo"),
        ("Where is Kraków?", "Poland"),
    ]


def test_any_utf8_is_mended_in_a_file_that_is_named_cp1252():
    data = "Which café?,Ours\n".encode("cp1252") + "Who said “hi”?,Łukasz".encode()
    assert questions_in(data, encoding="cp1252")[1] == ("Who said “hi”?", "Łukasz")


def test_a_named_encoding_is_obeyed_or_refused():
    assert decode(b"\xe8", "cp1250") == ("č", [])
    for name in ("utf-8", "klingon", "hex"):
        with pytest.raises(Problem, match="--encoding"):
            decode(b"\xe8", name)


def test_text_that_was_mangled_by_an_earlier_save_is_mended():
    assert cards_in("title,text\nCafÃ©,SÃO PAULO") == [("Café", None, "SÃO PAULO")]


@pytest.mark.parametrize(
    "data", [b"%PDF-1.4", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(128)) * 9]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Problem, match="The file is"):
        decode(data, None)
