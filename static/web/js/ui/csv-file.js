// Downloading a table, in the kind of CSV that the teacher has chosen. The choice needs lang/tournament/.

import { t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";
import { DIALECTS, toCsv } from "./csv.js";
import { segmented } from "./fields.js";
import { saveFile } from "./save-file.js";

let dialect = DIALECTS.find((known) => known === readStored("csv")) ?? DIALECTS[0];

export const dialectChoice = () =>
  segmented({
    legend: t("tour.csv"),
    values: DIALECTS,
    value: dialect,
    label: (value) => t(`tour.csv.${value}`),
    onChange(chosen) {
      dialect = chosen;
      writeStored("csv", chosen);
    },
  });

/** @type {(name: string, rows: (string | number)[][]) => void} */
export const saveCsv = (name, rows) => saveFile(`${name}.csv`, "text/csv;charset=utf-8", toCsv(rows, dialect));
