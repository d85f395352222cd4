import { render } from "preact";
import { Popup } from "../../popup/Popup";
import "../../ui/base.css";
import "../../popup/popup.css";

render(<Popup />, document.body);
