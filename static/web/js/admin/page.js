import { h } from "../dom.js";

export default function page() {
  return h("h1", {}, document.title);
}
