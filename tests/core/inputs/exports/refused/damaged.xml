<smses count="2">
<sms address="1" date="1773482520000" type="1" body="hello"/>
<sms addr