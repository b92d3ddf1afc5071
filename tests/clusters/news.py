"""A small invented archive: two fires that read alike, a trial, a reprint, and three articles that stand alone."""

_ARTICLES = {
    "tielen-1": """Grote brand in bandenopslag Rubbex in Tielen
In Tielen is maandagnacht brand uitgebroken bij bandenhandel Rubbex aan de Kanaalweg. De brandweer rukte massaal uit.
Burgemeester Els Verhulst vraagt de inwoners ramen en deuren te sluiten. De rook was in heel België te zien.""",
    "tielen-2": """Rookwolk boven Tielen na brand bij Rubbex
Duizenden autobanden staan sinds vannacht in brand op het terrein van Rubbex in Tielen. Volgens burgemeester Verhulst
raakte niemand gewond. De Kanaalweg blijft dicht zolang de brandweer blust.""",
    "tielen-3": """Brand in Tielen onder controle
Het vuur bij Rubbex is na twaalf uur blussen onder controle, zegt burgemeester Els Verhulst. De loods met banden aan de
Kanaalweg is verwoest. Scholen in Tielen blijven dinsdag gesloten.""",
    "tielen-4": """Parket onderzoekt brand bij bandenhandel
Het parket stuurt een deskundige naar Rubbex in Tielen, waar maandag een loods vol banden afbrandde. Zaakvoerder Piet
Naessens sluit brandstichting niet uit. Burgemeester Verhulst laat de lucht rond de Kanaalweg meten.""",
    "oosterzele-1": """Grote brand in rusthuis Lindenhof in Oosterzele
In Oosterzele is donderdagnacht brand uitgebroken in rusthuis Lindenhof. De brandweer rukte massaal uit en bracht zestig
bewoners in veiligheid. Burgemeester Koen Dhaese spreekt van een wonder. Het is de tiende rusthuisbrand in België.""",
    "oosterzele-2": """Bewoners Lindenhof opgevangen in sporthal
Zestig bewoners van rusthuis Lindenhof in Oosterzele sliepen na de brand in een sporthal. Volgens burgemeester Dhaese
raakte niemand gewond. Directrice Mia Claeys zoekt plaatsen in andere rusthuizen.""",
    "oosterzele-3": """Kortsluiting oorzaak van brand in Oosterzele
De brand in rusthuis Lindenhof ontstond door kortsluiting in de keuken, zegt het parket. Directrice Mia Claeys hoopt dat
de bewoners in mei terug kunnen. Burgemeester Koen Dhaese bedankt de brandweer van Oosterzele.""",
    "proces-1": """Proces tegen Joris van der Meulen begonnen
Voor de rechtbank in Gent is het proces begonnen tegen Joris van der Meulen. De oud-bankier zou klanten van Delta Invest
in heel België voor miljoenen hebben opgelicht. Zijn advocate Sofie Maes vraagt de vrijspraak.""",
    "proces-2": """Zes jaar cel geëist tegen oud-bankier
Het openbaar ministerie eist in Gent zes jaar cel tegen Joris van der Meulen, de oprichter van Delta Invest. Volgens
advocate Maes wist Van der Meulen niets van de verdwenen miljoenen.""",
    "proces-3": """Gedupeerden van Delta Invest aan het woord
Op de derde dag van het proces in Gent vertelden klanten van Delta Invest hoe zij hun spaargeld verloren. Joris van der
Meulen luisterde zwijgend. Advocate Sofie Maes pleit vrijdag.""",
    "wieler": """Lotte Aerts wint in Namen
Veldrijdster Lotte Aerts is zondag in Namen kampioene van België geworden. Zij reed al op de eerste helling weg.""",
    "museum": """Museum Boijmans koopt tekening
Het Rotterdamse museum kocht op een veiling in Londen een zeldzame schets van Rubens, die vanaf juni te zien is.""",
    "weer": """Morgen regen
Het wordt een natte dag met veel wind. In de loop van de avond klaart het op en koelt het flink af.""",
}
_ARTICLES["herdruk"] = _ARTICLES["proces-1"].replace("begonnen\n", "van start\n") + " (Belga)"
_SOURCES = ("De Bode", "Het Stroomblad", "Avondpost")
_MONTHS = {"tielen": 3, "oosterzele": 4, "proces": 5, "herdruk": 5}

STORIES = [
    {"tielen-1", "tielen-2", "tielen-3", "tielen-4"},
    {"oosterzele-1", "oosterzele-2", "oosterzele-3"},
    {"proces-1", "proces-2", "proces-3", "herdruk"},
]


def _record(key, article):
    story, _, number = key.partition("-")
    title, *lines = article.splitlines()
    day = int(number or 2)
    return {
        "id": key,
        "title": title,
        "source": "De Bode" if story == "oosterzele" else _SOURCES[day % 3],
        "published": f"2026-{_MONTHS.get(story, 6):02}-{2 * day:02}",
        "text": f"{title}\n{' '.join(lines)}",
    }


NEWS = {key: _record(key, article) for key, article in _ARTICLES.items()}
