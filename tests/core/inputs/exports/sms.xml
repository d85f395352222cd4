<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<!--File Created By SMS Backup & Restore-->
<smses count="6">
<sms address="+15550100" contact_name="Crane" date="1773482520000" type="1" body="you are a stupid ugly loser"/>
<sms address="5550100" contact_name="Crane" date="1773482640000" type="2" body="good night&#10;and goodbye"/>
<sms address="+15550100" contact_name="Crane" date="1773482650000" type="3" body="a draft"/>
<sms address="+15550101" contact_name="(Unknown)" date="1773482520000" type="1" body="a bell &#7;"/>
<mms address="+15550100" contact_name="Crane" date="1773482580000" msg_box="1"><parts><part ct="application/smil" text="&lt;smil/&gt;"/><part ct="image/png" text="null" data="AAAA"/><part ct="text/plain" text="now &#55357;&#56865;"/></parts><addrs><addr address="+15550100" type="137"/></addrs></mms>
<mms address="+15550101~+15550100" contact_name="Crane, (Unknown)" date="1773482520000" msg_box="1"><parts><part ct="text/plain" text="see you at practice"/></parts><addrs><addr address="+15550101" type="151"/><addr address="+15550100" type="137"/></addrs></mms>
</smses>
