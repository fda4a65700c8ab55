"""What people call the fields of a card or a question, in many languages."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from p2pblank.library.formats.reading import OPTION_FIELDS

# Of two headers for one field, the one listed earlier wins.
_CARD_WORDS = {
    "title": """title cardtitle cardname name card titel kartenname karte titre nom
        nomdelacarte carte titulo nombre nome carta titolo naam kaart namn navn nimi otsikko
        tytul tytuł nazwa nazev jmeno karta cim nev baslik başlık isim ad judul nama ten
        название заголовок имя карта назва τιτλος ονομα タイトル 名前 カード名 名称 名稱 标题
        標題 卡名 제목 이름 عنوان العنوان الاسم اسم שם כותרת शीर्षक नाम heading label""",
    "points": """points point pts pt pointvalue pointsvalue cardpoints score victorypoints vp
        vps value cardvalue worth punkte punktzahl punktwert wert valeur puntos puntuacion
        valor pontos pontuacao punti punteggio valore punten waarde poang poeng pisteet punkty
        wartosc body hodnota pont pontok puan poin nilai diem очки баллы бали ποντοι βαθμοι
        点数 得点 ポイント 点 分数 分數 分值 积分 점수 포인트 نقاط النقاط נקודות ניקוד अंक""",
    "text": """text cardtext maintext bodytext rulestext ruletext effecttext effect effects
        cardeffect rules rule description carddescription desc ability abilitytext abilities
        instructions instruction action power content body kartentext effekt beschreibung regel
        wirkung texte effet texto efecto efeito descripcion descricao testo effetto descrizione
        tekst beschrijving omschrijving beskrivning beskrivelse teksti kuvaus opis efekt tresc
        popis szoveg leiras metin aciklama açıklama teks deskripsi текст описание эффект опис
        κειμενο περιγραφη テキスト 効果 説明 文本 效果 描述 内容 설명 효과 내용 نص النص الوصف
        טקסט תיאור विवरण पाठ details flavortext flavourtext flavor flavour notes""",
    "keep": "keep kept stays permanent behalten garder guardar conservar manter tieni houden",
    "copies": """copies quantity qty count cardcount numberofcopies numcopies amount anzahl
        menge quantite exemplaires cantidad copias quantidade quantita copie aantal antal ilosc
        pocet количество 枚数 数量 수량""",
    "tags": """tags tag keywords category categories type cardtype class theme suit kategorie
        typ categorie categoria tipo etiquetas теги категория тип""",
    "author": "author creator madeby createdby writtenby by autor auteur autore автор 作者",
    "made": "made date created datecreated datum fecha data дата 日付 日期",
    "id": "id",
    "picture": "picture",
    "routine": "routine",
}
_QUESTION_WORDS = {
    "question": """questiontext question questions quizquestion triviaquestion q ques qn clue
        prompt front term frage fragen vorderseite begriff pregunta preguntas pergunta
        perguntas questao enunciado enonce recto domanda domande vraag vragen fraga sporsmal
        spørsmål spørgsmål kysymys pytanie otazka kerdes soru intrebare intrebarea pitanje
        vprasanje pertanyaan soal soalan cauhoi tanong swali klausimas jautajums kusimus вопрос
        вопросы питання запитання въпрос питање ερωτηση 質問 問題 問題文 问题 题目 題目 题干
        질문 문제 سؤال السؤال سوال پرسش שאלה प्रश्न सवाल প্রশ্ন கேள்வி คำถาม riddle stem
        statement word problem query""",
    "answer": """correctanswertext answertext correctanswer rightanswer correctoption
        rightoption correctchoice correctresponse correctans correctanswers answerkey
        trueanswer richtigeantwort bonnereponse reponsecorrecte respuestacorrecta
        respostacorreta respostacerta rispostacorretta rispostaesatta juisteantwoord
        goedeantwoord rattsvar poprawnaodpowiedz spravnaodpoved dogrucevap jawabanbenar
        kuncijawaban правильныйответ верныйответ правильнавідповідь 正解 正确答案 正確答案 정답
        الإجابةالصحيحة correct correcta correta corretta richtig answer ans answers solution
        back definition antwort losung loesung ruckseite reponse verso respuesta solucion
        resposta gabarito risposta soluzione antwoord svar vastaus odpowiedz odpoved valasz
        cevap yanıt raspuns odgovor jawaban jawapan dapan đapan cautraloi sagot jibu atsakymas
        atbilde vastus ответ ответы відповідь отговор одговор απαντηση 答え 回答 解答 答案 답
        답변 جواب الجواب إجابة الإجابة پاسخ תשובה उत्तर जवाब উত্তর பதில் คำตอบ correctindex
        answerindex correctanswerindex correctoptionindex correctletter answerletter response
        meaning translation key right oikea oikeavastaus""",
    "also": """also alsoaccept alsoaccepted acceptedanswers accepted accept acceptableanswers
        alternativeanswers alternateanswers altanswers aliases synonyms""",
    "exact": "exact",
    "set": """set round roundname roundtitle rounds runde ronde manche ronda rodada runda kolo раунд
        тур section quiz deck""",
    "category": """category categories catagory categoryname topic subject theme genre kategorie
        thema categorie categoria tema kategori kategoria категория тема 分类 カテゴリ""",
    "notes": """notes note comment comments remarks remark explanation funfact fact info extra
        notiz notizen anmerkung anmerkungen bemerkung kommentar erklarung remarque remarques
        commentaire explication notas nota comentario comentarios opmerking opmerkingen uwagi
        примечание комментарий 備考 解説 备注""",
    "number": """id no nr num number qno qnum questionno questionnumber questionnr
        nummer numero номер""",
    "wrong": """incorrectanswers wronganswers incorrectoptions wrongoptions distractors
        incorrect wrong falseanswers falscheantworten respuestasincorrectas mauvaisesreponses""",
    "options": """options choices answeroptions answerchoices possibleanswers allanswers
        alternatives optionen antworten opciones respuestas choix propositions reponses opcoes
        alternativas opzioni risposte варианты 選択肢 选项""",
}
_OPTION = re.compile(
    r"(?:(?:answer|multiple)?(?:option|choice)|opt|op|answer|ans|alternativ[ae]|response|antwort"
    r"|opcion|opcao|opzione|optie|choix|reponse|respuesta|resposta|risposta|antwoord|odpowiedz"
    r"|secenek|pilihan|opsi|вариант|ответ|選択肢|选项|選項|보기|a)?(?:[a-h]|[0-8]|one|two|three|four)"
    r"|[a-h](?:option|choice|answer)|(?:first|second|third|fourth)(?:option|choice|answer)"
)
_WRONG = re.compile(
    r"(?:wrong|incorrect|false|fake|bad|distract[oe]r|decoy|falsche?|incorrect[ao]|mauvaise)"
    r"(?:answers?|ans|option|choice|antwort|reponse)?[a-h0-8]?"
)
_ABOUT = re.compile(
    r"(?:id|no|nr|num|number|type|count|image|url|category|level|hint|tag|tip|clue|field)s?$"
    r"|incorrect|copyright|feedback|explanation|im(?:g|age)|pic|photo|audio|video|media|src|link"
)
_YES = "yes y true t 1 10 x keep ja j oui vrai si sim wahr verdadero tak ano да 是 はい"
_NO = "no n false f 0 nein non faux falsch falso нет"
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\w) [-–] \w+ .*|(?<=\)) [-–] .*")


@lru_cache(maxsize=1024)
def folded(header: str) -> str:
    """Without case, accents, spacing, punctuation or an aside in brackets."""
    if len(header) > 120:
        return ""
    bare = _ASIDE.sub("", header).strip() or header
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", bare.casefold())))


def _ranked(words: dict[str, str]) -> dict[str, tuple[int, str]]:
    return {
        folded(word): (rank, field)
        for field, names in words.items()
        for rank, word in enumerate(names.split())
    }


_CARD_NAMES, _QUESTION_NAMES = _ranked(_CARD_WORDS), _ranked(_QUESTION_WORDS)


def _best(names: Sequence[str], known: dict[str, tuple[int, str]]) -> dict[str, int]:
    found = sorted((*known[name], index) for index, name in enumerate(names) if name in known)
    mapping: dict[str, int] = {}
    for _, field, index in found:
        mapping.setdefault(field, index)
    return mapping


def card_columns(cells: Sequence[str]) -> dict[str, int]:
    names = [folded(cell) for cell in cells]
    mapping = _best(names, _CARD_NAMES)
    if "nazev" in names and "body" in names:  # Czech for points
        mapping = {field: n for field, n in mapping.items() if names[n] != "body"}
        mapping["points"] = names.index("body")
    return mapping


def question_columns(cells: Sequence[str]) -> dict[str, int]:
    names = [folded(cell) for cell in cells]
    mapping = _best(names, _QUESTION_NAMES)
    if "question" not in mapping:
        mapping |= _by_part("question", names, "question", but=[*mapping.values()])
    if "question" not in mapping and "answer" in mapping and "text" in names:
        mapping["question"] = names.index("text")
    if "question" not in mapping:
        return mapping
    if "cluevalue" in names and {"question", "answer"} <= set(names):  # as Jeopardy! has it
        return {"question": names.index("answer"), "answer": names.index("question")}
    choices = [n for n, name in enumerate(names) if _OPTION.fullmatch(name)] or _series(names)
    wrong = [n for n, name in enumerate(names) if _WRONG.fullmatch(name)]
    if "answer" not in mapping:
        mapping |= _by_part("answer", names, "correct|right", but=wrong)
    if len(choices) == 1 and not wrong:
        if not names[choices[0]].isdigit():  # "Q" and "A", or "Answer" and "Answer 2"
            mapping.setdefault("also" if "answer" in mapping else "answer", choices[0])
        choices = []
    if wrong:
        mapping.setdefault("wrong", wrong[0])
    if "answers" in names and names.index("answers") not in mapping.values():
        mapping.setdefault("options", names.index("answers"))
    spare = [n for n in choices + wrong if n not in mapping.values()]
    return mapping | dict(zip(OPTION_FIELDS, _in_order(spare, names), strict=False))


def _by_part(field: str, names: list[str], parts: str, but: list[int]) -> dict[str, int]:
    """Takes a header such as "Question (English)" or "the correct one", if it is the only one."""
    found = [
        n
        for n, name in enumerate(names)
        if re.search(parts, name) and len(name) < 24 and not _ABOUT.search(name) and n not in but
    ]
    return {field: found[0]} if len(found) == 1 else {}


def _series(names: list[str]) -> list[int]:
    """Three or more headers that differ only in a closing number or letter, in any language."""
    for first in names:
        if first.endswith(("1", "a")) and not _ABOUT.search(first[:-1]):
            ends = "12345678" if first.endswith("1") else "abcdefgh"
            found = [names.index(name) for end in ends if (name := first[:-1] + end) in names]
            if len(found) > 2:
                return found
    return []


def _in_order(columns: list[int], names: list[str]) -> list[int]:
    """Option B is the second option, wherever its column stands."""
    is_series = len({names[n][:-1] for n in columns}) == 1
    return sorted(columns, key=names.__getitem__) if is_series else sorted(columns)


def names_questions(cells: Sequence[str]) -> bool:
    mapping = question_columns(cells)
    return "question" in mapping and bool(mapping.keys() & {"answer", "options", "option2"})


def names_cards(cells: Sequence[str]) -> bool:
    return len(card_columns(cells).keys() & {"title", "points", "text"}) > 1


def field_named(label: str, of_cards: bool) -> str | None:
    """The field that a label in running text stands for."""
    return (_CARD_NAMES if of_cards else _QUESTION_NAMES).get(folded(label), (0, None))[1]


def count_known(cells: Sequence[str]) -> int:
    return max(len(card_columns(cells)), len(question_columns(cells)))


def is_yes(cell: str) -> bool:
    return folded(cell) in _YES.split() or cell.strip() in ("✓", "✔", "☑", "✅")


def is_yes_or_no(cell: str) -> bool:
    return is_yes(cell) or folded(cell) in ("", *_NO.split())
