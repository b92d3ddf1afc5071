import { defineMessages } from "../i18n/language";

export const { useT } = defineMessages({
  en: {
    tagline: "Events and coreference in Dutch news",
    signIn: "Sign in",
    username: "Username",
    password: "Password",
  },
  nl: {
    tagline: "Gebeurtenissen en coreferentie in Nederlandstalig nieuws",
    signIn: "Aanmelden",
    username: "Gebruikersnaam",
    password: "Wachtwoord",
  },
});
