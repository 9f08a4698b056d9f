import { describePrograms } from "../../lib/engine/export/testing/program-suite";
import { PYTHON } from "./environment";

describePrograms("python", [PYTHON]);
