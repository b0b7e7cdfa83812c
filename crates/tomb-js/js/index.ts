export { catalogue } from "./catalogue.js";
export { TombError } from "./error.js";
export { init } from "./module.js";
export { Search } from "./search.js";
export { Tomb } from "./tomb.js";
export type * from "./types/catalogue.js";
export type * from "./types/info.js";
export type * from "./types/options.js";
export type * from "./types/results.js";
