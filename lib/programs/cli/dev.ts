// The server that `npm run dev` runs. It is no part of the built command.
import { serve } from "./serve";

await serve({ dev: true });
