export interface OutgoingMail {
  /** The same for every attempt at one mail. */
  id: string;
  to: string;
  subject: string;
  text: string;
}

export interface Mailer {
  /** Throws unless the server took the mail. */
  send(mail: OutgoingMail): Promise<void>;
}
