// The rule set that a page of ratings shows. It is the address's fragment, so that Back and a reload keep it.

/** @import { Variant } from "protocol" */

import { t } from "../i18n.js";
import { segmented } from "../ui/fields.js";

/** @type {(variants: readonly Variant[]) => Variant | undefined} */
export const variantInAddress = (variants) => variants.find((variant) => location.hash === `#${variant}`);

/**
 * @param {readonly Variant[]} values
 * @param {Variant} value
 * @param {(variant: Variant) => unknown} show
 */
export function variantPicker(values, value, show) {
  return segmented({
    legend: t("home.rules"),
    hideLegend: true,
    values,
    value,
    label: (variant) => t(`variant.${variant}`),
    onChange(variant) {
      history.replaceState(null, "", `${location.pathname}#${variant}`);
      show(variant);
    },
  });
}
