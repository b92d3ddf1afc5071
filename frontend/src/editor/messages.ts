import { defineMessages } from "../i18n/language";
import { en } from "./wording/en";
import { nl } from "./wording/nl";

export const { useT, t } = defineMessages({ en, nl });
