// A coach's set as a pupil sees it.

import { drawPictures } from "../sets/pictures.ts";

drawPictures();
