/** What every call throws for bad input. The module goes on working. */
export class TombError extends Error {
  override readonly name = "TombError";

  constructor(
    message: string,
    /** The settings at fault, if it is about any. */
    readonly keys: readonly string[] = [],
    /** The message, without the file and the line where the value was given. */
    readonly reason = message,
  ) {
    super(message);
  }
}
