import { render } from "preact";
import { Popup } from "../../ui/popup/Popup";
import "../../ui/base.css";
import "../../ui/popup/popup.css";

render(<Popup />, document.body);
