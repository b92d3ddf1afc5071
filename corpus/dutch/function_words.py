"""The closed word classes, in lower case."""

from corpus.dutch import word_set

ARTICLES = word_set("de het een the a an")
PREPOSITIONS = word_set("""
    aan achter beneden bij binnen boven buiten dankzij door gedurende in langs met na naar naast nabij om omstreeks
    ondanks onder op over per rond rondom sedert sinds te tegen tegenover ten ter tijdens tot tussen uit van vanaf
    vanuit vanwege via vlakbij volgens voor voorbij wegens zonder
    about after at before between by during for from into near of on since to until with
""")
TIME_PREPOSITIONS = word_set("""
    binnen gedurende in na om omstreeks op over per rond sedert sinds tegen tijdens tot tussen vanaf voor
    after at before during on since until
""")
COORDINATORS = word_set("en of maar want dus noch and or but")
SUBORDINATORS = word_set("""
    dat omdat doordat zodat nadat voordat totdat toen terwijl als indien hoewel zodra sinds aangezien tenzij
    because when while if although that
""")
RELATIVES = word_set("""
    die dat wie wat wiens wier welke hetgeen waar waarbij waardoor waarin waarmee waarna waarop waarvan waarvoor
    waaronder waaruit waarover waaraan who whom whose which where
""")
PRONOUNS = word_set("ik jij je u hij zij ze het wij we jullie men i you he she it they")

# With a capital, these start a sentence far more often than they continue a name.
SENTENCE_OPENERS = (ARTICLES | PREPOSITIONS | COORDINATORS | SUBORDINATORS | PRONOUNS) - {"a", "i", "u"} | word_set("""
    er dit die deze daar daarna daarom daarbij daarmee daardoor daarnaast daarop hier ook toch nu dan zo wie wat waar
    hoe waarom zijn haar hun ons onze mijn niet geen veel alle al nog pas later eerder inmiddels intussen bovendien
    gisteren vandaag morgen vorig vorige beide niemand iedereen verder wel uiteindelijk vervolgens
    this these those there his her their its however as then some many
""")
