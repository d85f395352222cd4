/** Holds the two stages in a dedicated Worker. */

import { expose } from "comlink";
import type { Bundle, Bytes } from "./bundle";
import type { Input } from "./graph";
import { createStages, type Stages } from "./stages";

let stages: Stages;

const api = {
  async load(bundle: Bundle) {
    stages = await createStages(bundle);
    return stages.manifest;
  },
  firstLook: (texts: string[]) => stages.firstLook(texts),
  openSecondLook: (model: Bytes) => stages.openSecondLook(model),
  secondLook: (doubts: Input[]) => stages.secondLook(doubts),
};

export type WorkerApi = typeof api;

expose(api);
