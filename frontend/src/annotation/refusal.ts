import { defineMessages } from "../i18n/language";

const en = {
  gone: "What this step is about is no longer there.",
  exists: "That is already there.",
  span: "That stretch is empty, or outside the text.",
  actionOutside: "An event's action must lie inside its extent.",
  subtype: "That role has no such subtype.",
  twice: "An event or mention can be in one chain only.",
  cycle: "That would make something a part of itself.",
  oneChain: "These two are in one chain; a typed link needs two chains.",
  eventLink: "A link between events can only be part/whole.",
  concepts: "These chains have different concepts. Merge those on the concept board, or take one off first.",
  later: "Later steps depend on this one.",
  nothing: "There is nothing to take back.",
  tooMany: "A document can hold 20,000 annotations at most.",
};

const { t } = defineMessages({
  en,
  nl: {
    gone: "Waar deze stap over gaat, bestaat niet meer.",
    exists: "Dat bestaat al.",
    span: "Dat stuk is leeg, of valt buiten de tekst.",
    actionOutside: "De actie van een event moet binnen het event liggen.",
    subtype: "Die rol heeft dat subtype niet.",
    twice: "Een event of vermelding kan maar in één keten staan.",
    cycle: "Dan zou iets een deel van zichzelf zijn.",
    oneChain: "Deze twee staan in één keten; een getypeerde link vraagt er twee.",
    eventLink: "Een link tussen events kan alleen deel/geheel zijn.",
    concepts:
      "Deze ketens hebben verschillende concepten. Voeg die samen op het conceptenbord, of haal er eerst één weg.",
    later: "Latere stappen hangen van deze af.",
    nothing: "Er is niets om terug te nemen.",
    tooMany: "Een document kan hoogstens 20.000 annotaties bevatten.",
  },
});

/** A step that the server would refuse too. The message is in the reader's language. */
export class Refusal extends Error {
  constructor(reason: keyof typeof en) {
    super(t(reason));
  }
}
