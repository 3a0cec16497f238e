/** The window's words. Each folder keeps its own in a `strings.ts`. */

import i18next from "i18next";
import type { Locale } from "@/backend";

// React escapes what it renders, so i18next must not do it a second time.
void i18next.init({
  lng: "en",
  resources: {},
  initAsync: false,
  keySeparator: false,
  interpolation: { escapeValue: false },
});

/** Chinese has one plural form, so it leaves out each `_one`. */
type Chinese<En> = Record<Exclude<keyof En, `${string}_one`>, string>;
type Key<K> = K extends `${infer Stem}_${"one" | "other"}` ? Stem : K;

/** Registers a folder's strings, and returns the `t` that looks them up. */
export function defineStrings<En extends Record<string, string>>(
  folder: string,
  strings: { en: En; zh: Chinese<NoInfer<En>> },
) {
  i18next.addResourceBundle("en", folder, strings.en);
  i18next.addResourceBundle("zh", folder, strings.zh);
  return (key: Key<keyof En & string>, values: Record<string, string | number> = {}): string =>
    i18next.t(key, { ns: folder, replace: values, count: values.count as number | undefined });
}

export function locale(): Locale {
  return i18next.language === "zh" ? "zh" : "en";
}

export function setLocale(next: Locale) {
  void i18next.changeLanguage(next);
  // The tag picks between the Chinese and Japanese shapes of shared characters.
  document.documentElement.lang = next === "zh" ? "zh-Hans" : "en";
}
