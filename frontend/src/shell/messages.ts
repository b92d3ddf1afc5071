import { defineMessages } from "../i18n/language";

export const { useT } = defineMessages({
  en: {
    skip: "Skip to the content",
    navigation: "Project",
    projects: "Projects",
    signOut: "Sign out",
    toDark: "Dark colours",
    toLight: "Light colours",
    notFound: "There is no such page",
    failure: "This page could not be shown",
    reload: "Reload",
    encoderLoading: "Getting the language model ready. You can annotate already; suggestions will follow.",
    encoderFailed: "There will be no suggestions, because the language model could not be loaded.",
  },
  nl: {
    skip: "Naar de inhoud",
    navigation: "Project",
    projects: "Projecten",
    signOut: "Afmelden",
    toDark: "Donkere kleuren",
    toLight: "Lichte kleuren",
    notFound: "Deze pagina bestaat niet",
    failure: "Deze pagina kan niet worden getoond",
    reload: "Herladen",
    encoderLoading: "Het taalmodel wordt klaargezet. Annoteren kan al; de suggesties volgen.",
    encoderFailed: "Er komen geen suggesties, want het taalmodel kon niet worden geladen.",
  },
});
