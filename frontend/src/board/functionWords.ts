/** Dutch words that two unrelated events share as often as two that are the same. */

const wordsIn = (list: string) => new Set(list.split(/\s+/));

const CLAUSE_OPENERS = wordsIn(`als dat die doordat hoewel nadat om omdat terwijl toen voordat waar waarbij waardoor
  waarin waarna wanneer wat zodat zodra`);

const OTHERS =
  wordsIn(`aan achter alle alleen andere ben bij binnen boven buiten daar daarna dan deze dit door echter een
  eens eerder enkele even gaan gaat geen ging haar had hadden hebben heeft heel het hier hij hun iets kan komen kon konden
  kunnen laten maar meer met moest moesten moet moeten naar naast niet nog onder ongeveer ons onze ook over reeds sinds
  slechts tegen tijdens toch tot tussen uit van vanaf vanwege veel volgens voor waren was weer wel werd werden worden
  wordt zal zeer zelf zelfs zich zij zijn zonder zou zouden zullen`);

export function opensClause(word: string): boolean {
  return CLAUSE_OPENERS.has(word.toLowerCase());
}

export function saysLittle(word: string): boolean {
  return opensClause(word) || OTHERS.has(word.toLowerCase());
}
