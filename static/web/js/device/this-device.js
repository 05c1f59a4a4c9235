// The page's one `Device`.

import { cookieSaved, postDevice } from "../net/identity.js";
import { isStale } from "../storage.js";
import { Device } from "./device.js";

export const device = new Device(async (route, body) => {
  // Of two changes that cross, the browser keeps only the later answer's cookie.
  await cookieSaved;
  // A page that is about to follow another tab must not bring back a player who has signed out there.
  return isStale() ? new Promise(() => {}) : postDevice(route, body);
});
