"""The Dutch of what the server says to people at work.

In the English, `{}` stands for any words, `{term}` for one of `TERMS`, and `{message}` for another sentence of this
table. The Dutch takes them in that order, or by number, and leaves out ids, which mean nothing on a page.
"""

TERMS = {
    "event": "event",
    "mention": "vermelding",
    "concept": "concept",
    "note": "notitie",
    "accepted": "aanvaard",
    "rejected": "verworpen",
    "undo": "ongedaan te maken",
    "redo": "opnieuw te doen",
    "admin": "beheerder",
    "curator": "curator",
    "annotator": "annotator",
    "reader": "lezer",
}

SENTENCES = {
    # Signing in, accounts and invitations
    "The name or the password is wrong.": "De naam of het wachtwoord klopt niet.",
    "The current password is wrong.": "Het huidige wachtwoord klopt niet.",
    "Too many wrong passwords. Try again in {} min.": "Te veel foute wachtwoorden. Probeer het over {} min. opnieuw.",
    "You have no such token.": "Dat token heb je niet.",
    "the name {} is taken": "De naam {} is al in gebruik.",
    "there is no user {}": "Er is geen gebruiker {}.",
    "{} is reserved for the curated version, and cannot name a user": (
        "{} is de naam van de gecureerde versie, en kan geen gebruikersnaam zijn."
    ),
    "{} cannot name a user: use 1 to 150 visible characters": (
        "{} kan geen gebruikersnaam zijn: gebruik 1 tot 150 zichtbare tekens."
    ),
    "There is no such invitation.": "Die uitnodiging bestaat niet.",
    "Choose a name and a password, or sign in first.": "Kies een naam en een wachtwoord, of meld je eerst aan.",
    "This link has been used, has been withdrawn or is too old. Ask an admin for a new one.": (
        "Deze link is gebruikt, ingetrokken of te oud. Vraag een beheerder om een nieuwe."
    ),
    "this link is for choosing a new password": "Deze link dient om een nieuw wachtwoord te kiezen.",
    "This invitation is for {}.": "Deze uitnodiging is voor {}.",
    "{} is a member already; the link still works for someone else": (
        "{} is al lid; voor iemand anders werkt de link nog."
    ),
    "{} is a member already": "{} is al lid.",
    "{} has an account: sign in to accept this invitation.": (
        "{} heeft een account: meld je aan om deze uitnodiging te aanvaarden."
    ),
    "The account {} has been switched off.": "Het account {} is uitgeschakeld.",
    (
        "The account {} reaches beyond this admin's projects. Whoever runs the server can give it a password, with "
        "`samenloop user password`."
    ): (
        "Het account {} reikt verder dan de projecten van deze beheerder. Wie de server beheert, kan het een "
        "wachtwoord geven met `samenloop user password`."
    ),
    "This project has no such member.": "Dat lid heeft dit project niet.",
    "a project needs an admin: make someone else one first": (
        "Een project heeft een beheerder nodig: maak eerst iemand anders beheerder."
    ),
    # Projects and access
    "There is no such project, or you are not a member of it.": (
        "Dat project bestaat niet, of je bent er geen lid van."
    ),
    "Your role in this project, {term}, does not allow this.": "Je rol in dit project, {}, laat dit niet toe.",
    "there is no project {}": "Er is geen project {}.",
    "there already is a project {}": "Er is al een project {}.",
    (
        "{} cannot name a project: use up to 100 letters, digits, spaces, dots, hyphens and underscores, and begin "
        "with a letter or digit"
    ): (
        "{} kan geen projectnaam zijn: gebruik hoogstens 100 letters, cijfers, spaties, punten, koppeltekens en "
        "liggende streepjes, en begin met een letter of cijfer."
    ),
    "Only an admin can make a project.": "Alleen een beheerder kan een project maken.",
    "There is no such document.": "Dat document bestaat niet.",
    "There is no such cluster.": "Dat cluster bestaat niet.",
    "This project has no annotator {}.": "Dit project heeft geen annotator {}.",
    "An annotator sees only their own work.": "Een annotator ziet alleen het eigen werk.",
    "You can change only your own version or, as a curator or admin, the curated one.": (
        "Je kunt alleen je eigen versie wijzigen of, als curator of beheerder, de gecureerde."
    ),
    # Steps in the editor and on the board
    "this edit is for version {}, but the current version is {}": (
        "Deze wijziging is voor versie {}, maar de huidige versie is {}."
    ),
    "an import is adding this annotation; try again when it has finished": (
        "Een import voegt deze annotatie toe; probeer het daarna opnieuw."
    ),
    "there is no {term} {}": "Waar deze stap over gaat, bestaat niet meer ({}).",
    "there already is an event {}": "Dat event bestaat al.",
    "there already is a mention {}": "Die vermelding bestaat al.",
    "there already is a concept {}": "Dat concept bestaat al.",
    "there is no suggestion {}": "Die suggestie is er niet meer.",
    "suggestion {} has already been {term}": "Die suggestie is al {1}.",
    "event {} is in no complex event": "Dat event zit in geen enkel complex event.",
    "{} and {} are in one chain; a typed link needs two": (
        "Deze twee staan in één keten; een getypeerde link vraagt er twee."
    ),
    "these chains have different concepts; merge the concepts, or take one of them off first": (
        "Deze ketens hebben verschillende concepten. Voeg die samen, of haal er eerst één weg."
    ),
    "two chains would have the same concept": "Twee ketens zouden hetzelfde concept hebben.",
    "only a document in a cluster can have concepts": "Alleen een document in een cluster kan concepten hebben.",
    "this cluster has no concept {}": "Dat concept bestaat niet meer in dit cluster.",
    "document {} is not in this cluster": "Dat document zit niet meer in dit cluster.",
    "concept {} is used in {}": "Dat concept wordt gebruikt in {1}.",
    "a concept cannot be merged with itself": "Een concept kan niet met zichzelf worden samengevoegd.",
    "the action {} of event {} is outside its extent {}": "De actie zou buiten haar event vallen.",
    "event {} has argument {}, but there is no such mention": (
        "Een event zou een argument hebben dat niet meer bestaat."
    ),
    "mention {} is event {}, but there is no such event": "Een vermelding zou een event zijn dat niet meer bestaat.",
    "mention {} has role {}, which has no subtype {}": "Die rol heeft dat subtype niet.",
    "one {} lists {}, but there is no such {term}": "Een keten zou een lid hebben dat niet meer bestaat.",
    "{term} {} is listed twice; it can be in one {} only": "Een event of vermelding kan maar in één keten staan.",
    "a link ends at {}, but there is no such {term}": "Een link zou uitkomen bij iets wat niet meer bestaat.",
    "concept {} has parent {}, which does not exist": (
        "Een concept zou deel zijn van een concept dat niet meer bestaat."
    ),
    "{} form a cycle: {}": "Dan zou iets een deel van zichzelf zijn.",
    "the document has {} annotations; the limit is {}": "Het document heeft te veel annotaties.",
    "there is nothing to {term}": "Er is niets om {}.",
    "that step is no longer there to {term}": "Die stap is er niet meer om {}.",
    "cannot {term} this step, because later steps depend on it: {message}": "Latere stappen hangen van deze af. {1}",
    "a later step changed the same {}": "Een latere stap heeft hetzelfde gewijzigd.",
    "there is no version {}": "Er is geen versie {}.",
    "cannot restore version {}: {message}": "Versie {} kan niet worden hersteld. {}",
    # Assignments, practice, questions and search
    "There is no such assignment.": "Die opdracht bestaat niet.",
    "{} is not an annotator, curator or admin of this project": (
        "{} is geen annotator, curator of beheerder van dit project."
    ),
    "there is nothing to hand out": "Er is niets om uit te delen.",
    "at most {} clusters and documents can be handed out at once": (
        "Je kunt hoogstens {} clusters en documenten tegelijk uitdelen."
    ),
    "work that is done twice needs two people": "Voor dubbel werk zijn twee mensen nodig.",
    "name at least one person": "Kies minstens één persoon.",
    "this project has no cluster {}": "Dit project heeft geen cluster {}.",
    "document {} is not in this project, or is in a cluster and goes with that": (
        "Document {} zit niet in dit project, of het zit in een cluster en gaat daarmee mee."
    ),
    "passes are still open in {} of the {} articles": "In {} van de {} artikelen staan nog rondes open.",
    "say in a note what should be looked at again": "Zeg in een notitie wat opnieuw bekeken moet worden.",
    "{} has this already": "{} heeft dit al.",
    "This document is not, or no longer, there for you to practise on.": (
        "Op dit document kun je niet, of niet meer, oefenen."
    ),
    "only a document with an approved curated version can be practised on": (
        "Oefenen kan alleen op een document met een goedgekeurde gecureerde versie."
    ),
    "There is no such question; its annotator may have removed it.": (
        "Die vraag bestaat niet; misschien heeft de annotator ze verwijderd."
    ),
    "the question has been rewritten meanwhile": "De vraag is intussen herschreven.",
    "an answer needs some text": "Een antwoord kan niet leeg zijn.",
    "You have had no such answer.": "Dat antwoord heb je niet gekregen.",
    "Give words, an action, a property or a concept to search for.": (
        "Geef woorden, een actie, een eigenschap of een concept om op te zoeken."
    ),
    "Search for at least one letter or digit.": "Zoek op minstens één letter of cijfer.",
    "Give at least {} letters before a *.": "Geef minstens {} letters voor een *.",
    # Agreement and adjudication
    "Agreement is being measured. Try again in a moment.": (
        "De overeenstemming wordt gemeten. Probeer het zo opnieuw."
    ),
    "This question is no longer there: an annotator or another curator has changed something.": (
        "Deze vraag is er niet meer: een annotator of een andere curator heeft iets gewijzigd."
    ),
    "there is no decision to undo": "Er is geen beslissing om ongedaan te maken.",
    "nobody has worked on this yet, so there is nothing to approve": (
        "Hier heeft nog niemand aan gewerkt, dus er valt niets goed te keuren."
    ),
    "an annotator has just changed {}; look at it again": "Een annotator heeft {} net gewijzigd; bekijk het opnieuw.",
    "{} of the questions {} still open": "Nog niet alle vragen zijn beantwoord: er resten er {0}.",
    "this decision can no longer be undone here; answer its question again instead": (
        "Deze beslissing kan hier niet meer ongedaan worden gemaakt; beantwoord de vraag opnieuw."
    ),
    "{} is not an answer to this question": "{} is geen antwoord op deze vraag.",
    "name a cluster or a document": "Kies een cluster of een document.",
    "whoever asked for this is no longer there": "Wie hierom vroeg, is er niet meer.",
    # Clusters and deleting
    "A cluster's size must be between 2 and {}.": "De grootte van een cluster moet tussen 2 en {} liggen.",
    "The least size must be between 2 and the size, {}.": (
        "De kleinste grootte moet tussen 2 en de grootte, {}, liggen."
    ),
    "The least number of sources must be between 1 and the size, {}.": (
        "Het kleinste aantal bronnen moet tussen 1 en de grootte, {}, liggen."
    ),
    "The setting {} must be between {} and {}.": "De instelling {} moet tussen {} en {} liggen.",
    "The project has no articles yet. Import some first.": (
        "Het project heeft nog geen artikelen. Importeer er eerst."
    ),
    "There is no article with the id {} to take as the centre.": "Er is geen artikel met id {} als centrum.",
    "The centre {} is in a cluster already. Take it out first.": (
        "Het centrum {} zit al in een cluster. Haal het er eerst uit."
    ),
    "The centre {} is a near-duplicate. Take its original, {}.": (
        "Het centrum {} is een bijna-duplicaat. Neem het origineel, {}."
    ),
    "The centre {} has no names, so no article can share any with it.": (
        "Het centrum {} bevat geen namen, dus geen enkel artikel kan er een mee delen."
    ),
    "An article of {} would be in two splits: {}.": (
        "Een artikel van {0} zou in twee splits zitten, zelf of via een bijna-duplicaat."
    ),
    "A cluster needs a name.": "Een cluster heeft een naam nodig.",
    "There is a cluster named {} already.": "Er is al een cluster met de naam {}.",
    "This project has no cluster {}.": "Dit project heeft geen cluster {}.",
    "This project has no document {}.": "Dit project heeft geen document {}.",
    "Nothing moves: the articles are there already.": "Er verhuist niets: de artikelen zitten er al.",
    "An import is placing these articles; try again when it has finished.": (
        "Een import plaatst deze artikelen; probeer het daarna opnieuw."
    ),
    "The cluster {} would pass the limit of {} documents.": (
        "Het cluster {} zou meer dan de toegelaten {} documenten hebben."
    ),
    "An empty cluster cannot be approved.": "Een leeg cluster kan niet worden goedgekeurd.",
    "A cluster cannot be merged with itself.": "Een cluster kan niet met zichzelf worden samengevoegd.",
    "There is no such step.": "Die stap bestaat niet.",
    "This step has been undone already.": "Deze stap is al ongedaan gemaakt.",
    "This step cannot be undone: {message}": "Deze stap kan niet ongedaan worden gemaakt. {}",
    "the cluster has been renamed again since": "Het cluster is sindsdien opnieuw hernoemd.",
    "one of its articles or clusters has been deleted since": (
        "Een van de artikelen of clusters is sindsdien verwijderd."
    ),
    "one of its articles has been moved again since": "Een van de artikelen is sindsdien opnieuw verplaatst.",
    "{} has linked concepts in {} since": "{} heeft sindsdien concepten gelinkt in {}.",
    (
        "{} holds work (annotations: {}, concepts: {}). Send this again with confirm to delete it; that can be undone"
        " for {} days."
    ): (
        "{} bevat werk (annotaties: {}, concepten: {}). Bevestig om het te verwijderen; dat kan {} dagen lang worden "
        "teruggedraaid."
    ),
    "There is nothing to restore under this number.": "Onder dit nummer valt niets te herstellen.",
    "this has been restored already": "Dit is al hersteld.",
    "this has been deleted already": "Dit is al verwijderd.",
    "an import is running in this project; try again when it has finished": (
        "In dit project loopt een import; probeer het daarna opnieuw."
    ),
    "its cluster has been deleted too: restore that first": "Het cluster is ook verwijderd: herstel dat eerst.",
    "the document {} has been imported again; delete that one first": (
        "Het document {} is opnieuw geïmporteerd; verwijder dat eerst."
    ),
    "there is a new cluster named {}; rename that one first": (
        "Er is een nieuw cluster met de naam {}; hernoem dat eerst."
    ),
    # Jobs, models and the server
    "There is no such job.": "Die taak bestaat niet.",
    "Only an admin can cancel another person's job.": "Alleen een beheerder kan andermans taak annuleren.",
    "Only a failed or cancelled job can be tried again, and not an upload or a command's job.": (
        "Alleen een mislukte of geannuleerde taak kan opnieuw worden geprobeerd, en geen upload of taak van een "
        "commando."
    ),
    "The job failed with {}; the worker's log says more.": (
        "De taak is mislukt met {}; het log van de worker zegt meer."
    ),
    "The command that ran this job was stopped.": "Het commando dat deze taak uitvoerde, is gestopt.",
    "The worker died {} times while running this job.": "De worker is tijdens deze taak {} keer uitgevallen.",
    "the encoder {} is neither a folder nor a name on the model hub": (
        "De encoder {} is geen map en geen naam op de model hub."
    ),
    (
        "the encoder {} is not on this machine and could not be downloaded ({}); SAMENLOOP_ENCODER takes a hub name "
        "or a folder with a {}"
    ): (
        "De encoder {} staat niet op deze machine en kon niet worden gedownload ({}); SAMENLOOP_ENCODER neemt een "
        "naam op de hub of een map met een {}."
    ),
    "the encoder {} cannot be loaded: {}": "De encoder {} kan niet worden geladen: {}",
    "{} has too little free memory for {}": "{} heeft te weinig vrij geheugen voor {}.",
    "The upload has more than the limit of {} files; zip them.": "Dit zijn meer dan {} bestanden; maak er een ZIP van.",
    "The request is larger than the limit of {} MB.": "Het verzoek is groter dan de toegelaten {} MB.",
    "The request contains a NUL character, which cannot be stored.": (
        "Het verzoek bevat een NUL-teken, en dat kan niet worden bewaard."
    ),
    "The server cannot reach its database, or its disk is full. Try again later.": (
        "De server kan zijn database niet bereiken, of zijn schijf is vol. Probeer het later opnieuw."
    ),
    "There is nothing at this address.": "Op dit adres staat niets.",
    "The server failed; its log says why.": "Er ging iets mis op de server; zijn log zegt waarom.",
}
