"""The verbs that the guidelines do not count as actions, in all their forms, and the parts of separable verbs."""

from corpus.dutch import word_set

TO_BE = word_set("zijn ben bent is was waren geweest be am are were been")
COPULAS = TO_BE | word_set("""
    blijven blijf blijft bleef bleven gebleven blijken blijkt bleek bleken gebleken
    lijken lijk lijkt leek leken geleken schijnen schijnt scheen schenen heten heet heette heetten
    voelen voel voelt voelde voelden gevoeld
    seem seems seemed remain remains remained feel feels felt
""")
AUXILIARIES = word_set("""
    hebben heb hebt heeft had hadden gehad worden word wordt werd werden has have having
""")
MODALS = word_set("""
    kunnen kan kun kunt kon konden gekund moeten moet moest moesten gemoeten mogen mag mocht mochten gemogen
    zullen zal zul zult zou zouden hoeven hoef hoeft hoefde hoefden
    can could may might must shall should will would
""")
WISHES = word_set("""
    willen wil wilt wilde wilden wou wouden gewild wensen wenst wenste wensten gewenst
    hopen hoopt hoopte hoopten gehoopt verlangen verlangt verlangde verlangden
    wants wanted wish wishes wished hope hopes hoped
""")
REPORTING = word_set("""
    zeggen zeg zegt zei zeiden gezegd vertellen vertel vertelt vertelde vertelden verteld
    melden meldt meldde meldden gemeld verklaren verklaart verklaarde verklaarden verklaard
    beweren beweert beweerde beweerden beweerd benadrukken benadrukt benadrukte benadrukten
    bevestigen bevestigt bevestigde bevestigden bevestigd berichtte berichtten
    rapporteren rapporteert rapporteerde rapporteerden gerapporteerd
    antwoorden antwoordt antwoordde antwoordden geantwoord aldus
    meedelen meedeelt meedeelde meedeelden meegedeeld medegedeeld
    say says said tell tells told reported stated claimed confirmed
""")
# Verbs that report only together with a second word: "liet weten", "deelde mee".
REPORTING_PAIRS = frozenset(
    (verb, second)
    for verbs, second in (
        ("laten laat liet lieten", "weten"),
        ("delen deelt deelde deelden", "mee"),
        ("delen deelt deelde deelden", "mede"),
        ("leggen legt legde legden", "uit"),
        ("lichten licht lichtte lichtten", "toe"),
    )
    for verb in verbs.split()
)

PARTICLES = word_set("""
    aan achter achteruit af bekend bij bijeen binnen bloot boven buiten deel dicht dood door gade goed heen in kapot
    klaar kwijt langs leeg los mede mee mis na neer om omhoog omlaag omver onder onderuit op open over plaats plat rond
    samen schoon stil stop tegen tegemoet teleur terecht terug thuis toe tussen uit uiteen vast verder vol voor
    voorbij voort vooruit vrij waar weg zwart
""")
REFLEXIVES = word_set("zich zichzelf me je ons")
