import { execFileSync } from "node:child_process";

export interface Certificate {
  key: string;
  cert: string;
  /** Makes an `SMTP_URL` or `IMAP_URL` trust it. */
  query: string;
}

let made: Certificate | undefined;

/** Self-signed, for 127.0.0.1. */
export function loopbackCertificate(): Certificate {
  if (made) return made;
  const options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -keyout -";
  const names = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1,DNS:localhost";
  const both = execFileSync("openssl", `req ${options} ${names}`.split(" "), { stdio: "pipe" });
  const [key = "", cert = ""] = String(both).split(/(?=-----BEGIN CERTIFICATE)/);
  made = { key, cert, query: `?tls.ca=${encodeURIComponent(cert)}` };
  return made;
}
