export const PASSWORD_NOTE =
  "\nAsks for a password, or reads HOLDPOINT_PASSWORD, unless passwords are off.\nWorks with the server up or down.";
export const JSON_ALWAYS = "print JSON (this command always does)";
export const CLIENT_NOTE = "\nCalls the server at HOLDPOINT_URL with the member's token in HOLDPOINT_TOKEN.";
export const AGENT_NOTE = "\nCalls the server at HOLDPOINT_URL with the agent's key in HOLDPOINT_KEY.";
