// The scripts in this folder are the browser's side of Scarbook. None of them knows a rule of any game.
import "./taps.js";
import "./keys.js";
import "./portraits.js";
import "./manual.js";
import "./windows.js";
import { arrive } from "./moving.js";

arrive();
