/** The guidelines in short. In an example, [brackets] are extents and *stars* what the rule is about. */

import type { Language } from "../../i18n/language";
import type { Pass } from "../desk/passes";

type Rule = Record<Language, string> & { example: string };

const rule = (en: string, nl: string, example: string): Rule => ({ en, nl, example });

export const RULES: Record<Pass, readonly Rule[]> = {
  1: [
    rule(
      "Mark an event that takes up (nearly) a sentence, with all its arguments and without the full stop.",
      "Markeer een event dat (bijna) een hele zin beslaat, met al zijn argumenten en zonder de punt.",
      "[De brandweer pompte zondag drie kelders leeg].",
    ),
    rule(
      "Mark the events inside it too. They can be nouns.",
      "Markeer ook de events daarbinnen. Dat kunnen naamwoorden zijn.",
      "[Na [de wolkbreuk] sloot de gemeente de tunnel].",
    ),
    rule(
      "Clauses side by side are two events. Leave out ‘en’, but keep a word such as ‘toen’.",
      "Zinnen naast elkaar zijn twee events. Laat ‘en’ weg, maar houd een woord als ‘toen’ erbij.",
      "[De dijk brak om vier uur], [toen een boom omviel].",
    ),
    rule(
      "A state or a wish is no event, and then nothing else in its sentence counts.",
      "Een toestand of een wens is geen event, en dan telt niets in die zin mee.",
      "De schepen *wil* de kermis verplaatsen.",
    ),
    rule(
      "Skip quotations and reported speech, unless the telling is itself the news.",
      "Sla citaten en indirecte rede over, tenzij het vertellen zelf het nieuws is.",
      "De directeur *zegt* dat de school morgen opent.",
    ),
  ],
  2: [
    rule(
      "The action is the word that says most about what happens: the main verb, not its auxiliary or modal.",
      "De actie is het woord dat het meest zegt over wat er gebeurt: het hoofdwerkwoord, niet het hulpwerkwoord.",
      "[Veertig bewoners moesten hun huis *verlaten*].",
    ),
    rule(
      "A separable verb comes with its particle.",
      "Een scheidbaar werkwoord krijgt zijn partikel mee.",
      "[De bakker *gaf* de vondst meteen *aan*].",
    ),
    rule(
      "Take more words only where the verb alone says too little.",
      "Neem alleen meer woorden waar het werkwoord zelf te weinig zegt.",
      "[De chauffeurs *gaan in staking*].",
    ),
    rule(
      "Main is the event for which the article was written, each time that it is mentioned. The rest is background.",
      "Het hoofdevent is dat waarvoor het artikel geschreven is, telkens als het genoemd wordt. De rest is achtergrond.",
      "[*Veerpont loopt vast*]. [Vorig jaar kreeg hij een nieuwe motor].",
    ),
    rule(
      "Sentiment is how the event strikes a reader. Choose conflict where that depends on one's politics.",
      "Sentiment is hoe het event op een lezer overkomt. Kies conflict waar dat van iemands politieke kleur afhangt.",
      "[De raad *schaft* de lage-emissiezone *af*].",
    ),
    rule(
      "Realis is certain (positive) if it happened or very likely will, a refusal too. Otherwise it is uncertain (negative).",
      "Realis is zeker (positief) als het gebeurd is of zeer waarschijnlijk gebeurt, ook bij een weigering. Anders is het onzeker (negatief).",
      "[De markt verhuist *misschien* naar het station].",
    ),
  ],
  3: [
    rule(
      "A time includes its preposition.",
      "Een tijd krijgt zijn voorzetsel mee.",
      "[Het alarm ging *om kwart over drie* af].",
    ),
    rule(
      "A place does not, and is where the event happens.",
      "Een plaats niet, en is waar het event gebeurt.",
      "[Het vuur ontstond in *een loods aan de kade*].",
    ),
    rule(
      "A name of a person, an organisation or a region that acts has its own subtype.",
      "De naam van een persoon, een organisatie of een regio die handelt heeft een eigen subtype.",
      "[*Zeeland* stuurt extra pompen naar *Rijkswaterstaat*].",
    ),
    rule(
      "Other humans are noun phrases, pronouns, and vehicles that someone steers. Take the whole phrase, and nothing inside it.",
      "Andere mensen zijn naamwoordgroepen, voornaamwoorden en bestuurde voertuigen. Neem de hele groep, en niets daarbinnen.",
      "[*Burgemeester Els Maes van Lierde* opende de brug].",
    ),
    rule(
      "Stop before a clause after a comma.",
      "Stop voor een bijzin na een komma.",
      "[*De kraan*, die er pas stond, viel om].",
    ),
    rule(
      "All else is a thing. A thing can be an event too: select just that event's words.",
      "Al het andere is een ding. Dat kan ook een event zijn: selecteer precies de woorden van dat event.",
      "[Het parket onderzoekt *de ontploffing*].",
    ),
  ],
  4: [
    rule(
      "Mentions of one entity form a chain, pronouns included. Names in a chain have one type.",
      "Vermeldingen van één entiteit vormen een keten, voornaamwoorden ook. Namen in een keten hebben één type.",
      "*Els Maes* kwam kijken. *Zij* bedankte de helpers.",
    ),
    rule(
      "A part is linked to its whole, and stays out of its chain.",
      "Een deel krijgt een link naar zijn geheel, en blijft uit die keten.",
      "*De molen* vatte vlam. *De wieken* braken af.",
    ),
    rule(
      "Type/token links two things of one description that are not the same thing.",
      "Type/token verbindt twee dingen met dezelfde omschrijving die niet hetzelfde ding zijn.",
      "Gent leverde *zijn begroting* in. Brugge stelde *die* uit.",
    ),
    rule(
      "Two events are one if time, place and participants are the same. Where those are left out, use your judgement.",
      "Twee events zijn één als tijd, plaats en deelnemers gelijk zijn. Ontbreken die, oordeel dan zelf.",
      "[Een tram *ontspoorde*]. [Bij [het *ongeval*] viel één gewonde].",
    ),
    rule(
      "A complex event is a larger event together with its parts. Its scope is the sentences of their actions.",
      "Een complex event is een groter event samen met zijn delen. Zijn bereik bestaat uit de zinnen van hun acties.",
      "[Het *proces* begon]. [Drie buren *getuigden*].",
    ),
  ],
};
