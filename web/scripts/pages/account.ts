import { wireDeletion } from "../account/deletion.ts";
import { wireEmail } from "../account/email.ts";
import { wireHoliday } from "../account/holiday.ts";
import { wireInstall } from "../account/install.ts";
import { wirePassword } from "../account/password.ts";
import { wirePush } from "../account/push.ts";
import { wireTokens } from "../account/tokens.ts";

wireHoliday();
wireTokens();
wirePassword();
wireDeletion();
wireEmail();
wirePush();
wireInstall();
