/** A fault in how the desk was started. Its message is one sentence that says what to do. */
export class SetupError extends Error {}
