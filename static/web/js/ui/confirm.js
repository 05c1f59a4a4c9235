import { t } from "../i18n.js";
import { confirmDialog } from "./dialog.js";

/**
 * Asks for confirmation with the texts `KEY`, `KEY.text` and `KEY.yes`.
 * @param {string} key
 * @param {Record<string, string | number>} values
 * @param {AbortSignal} signal
 */
export function confirmWith(key, values, signal) {
  const [title, text, yes] = ["", ".text", ".yes"].map((part) => t(key + part, values));
  return confirmDialog({ title, text, yes, no: t("common.cancel") }, signal);
}
