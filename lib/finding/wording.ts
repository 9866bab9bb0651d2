// What a project calls its three verdicts, and what it says that they mean.
import { VERDICTS, type Verdict } from "./verdict";

export type Wording = Record<Verdict, { name: string; meaning: string }>;

export const USUAL_WORDING: Wording = {
  bug: { name: "Bug", meaning: "The code can misbehave." },
  mitigated: { name: "Mitigated", meaning: "It looks risky, but cannot misbehave." },
  desirable: { name: "Desirable Behavior", meaning: "It relies on the flagged behavior." },
};

export const PRESETS: Wording[] = [
  USUAL_WORDING,
  {
    bug: { name: "Bug", meaning: "The analyzer is right, and the code should change." },
    mitigated: { name: "False positive", meaning: "The analyzer is wrong about this code." },
    desirable: { name: "Intended", meaning: "The analyzer is right, but the code is meant to be so." },
  },
  {
    bug: { name: "Vulnerable", meaning: "An attacker can make use of it." },
    mitigated: { name: "Not exploitable", meaning: "No attacker can reach it, or gain by it." },
    desirable: { name: "Accepted risk", meaning: "The weakness is real, and is accepted." },
  },
];

export const listNames = (wording: Wording): string =>
  VERDICTS.map((verdict) => wording[verdict].name).join(", ");
