// Stepping through a replay, by buttons and keys, and sharing it.

/** @import { Tool } from "../game/toolbar.js" */

import { Toolbar } from "../game/toolbar.js";
import { t } from "../i18n.js";
import { onShortcut } from "../keys.js";
import { pageTitle } from "../router.js";
import { shareDialog } from "../ui/share.js";

/** @type {import("./page.js").Part} */
export function controls({ cursor, layout, flip, signal }) {
  const steps = {
    first: () => cursor.goTo(0),
    back: () => cursor.goTo(cursor.ply - 1),
    forward: () => cursor.goTo(cursor.ply + 1),
    last: () => cursor.goTo(cursor.total),
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Home: steps.first,
    ArrowUp: steps.first,
    ArrowLeft: steps.back,
    ArrowRight: steps.forward,
    ArrowDown: steps.last,
    End: steps.last,
  };
  onShortcut((event) => {
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  }, signal);

  const link = { title: t("replay.share"), label: t("replay.link") };
  const { record } = cursor.replay;
  const share = () =>
    shareDialog({ ...link, path: `g/${record.game}${cursor.fragment}`, message: `${pageTitle} · Mangala` }, signal);

  /** @type {(id: Tool["icon"], run: () => unknown, disabled?: boolean) => Tool} */
  const tool = (id, run, disabled) => ({
    id,
    icon: id,
    label: t(`replay.${id}`),
    iconOnly: true,
    repeats: true,
    run,
    disabled,
  });
  const toolbar = new Toolbar(t("replay.controls"));
  layout.panel.append(toolbar.element);
  cursor.moved.on(() => {
    const [atStart, atEnd] = [cursor.ply === 0, cursor.ply === cursor.total];
    toolbar.set([
      tool("flip", flip),
      tool("first", steps.first, atStart),
      tool("back", steps.back, atStart),
      tool("forward", steps.forward, atEnd),
      tool("last", steps.last, atEnd),
      tool("share", share),
    ]);
  });
}
