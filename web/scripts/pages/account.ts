import { wireDeletion } from "../account/deletion.ts";
import { wireEmail } from "../account/email.ts";
import { wirePassword } from "../account/password.ts";
import { wireTokens } from "../account/tokens.ts";

wireTokens();
wirePassword();
wireDeletion();
wireEmail();
