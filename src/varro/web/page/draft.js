// The text being typed. The browser holds it until the server has it.

import { ask, get } from "./api.js";
import { recall, remember } from "./place.js";

let latest, sending = false;

export const openDraft = async () => recall("unsent") ?? get("draft");

export async function saveDraft(draft) {
  remember("unsent", (latest = draft));
  if (sending) return;
  sending = true;
  try {
    for (let sent; sent !== latest; ) await ask("PUT", "draft", {}, (sent = latest));
    remember("unsent", null);
  } catch {
    // The next keystroke tries again.
  } finally {
    sending = false;
  }
}
