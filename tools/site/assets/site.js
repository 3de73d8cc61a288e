// Every page loads this. The pages can be read without it.
import { addCopyButtons, followReading, setUpChapters } from "./reading.js";
import { setUpSearch } from "./search.js";
import { setUpStages } from "./stage.js";

setUpChapters();
followReading();
addCopyButtons();
setUpSearch();
setUpStages();
