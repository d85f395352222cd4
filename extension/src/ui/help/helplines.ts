/** Free helplines that take young people's calls. Check each against its own site at a release. */

export interface Helpline {
  name: string;
  phone: string;
  text?: string;
  website?: string;
}

export interface Country {
  name: string;
  emergency: string;
  helpline: Helpline;
}

/** By ISO 3166 code. */
export const COUNTRIES: Record<string, Country> = {
  AU: {
    name: "Australia",
    emergency: "000",
    helpline: { name: "Kids Helpline", phone: "1800 55 1800", website: "kidshelpline.com.au" },
  },
  CA: {
    name: "Canada",
    emergency: "911",
    helpline: {
      name: "Kids Help Phone",
      phone: "1-800-668-6868",
      text: "CONNECT to 686868",
      website: "kidshelpphone.ca",
    },
  },
  IN: { name: "India", emergency: "112", helpline: { name: "Child Helpline", phone: "1098" } },
  IE: {
    name: "Ireland",
    emergency: "112 or 999",
    helpline: { name: "Childline", phone: "1800 66 66 66", website: "www.childline.ie" },
  },
  NZ: {
    name: "New Zealand",
    emergency: "111",
    helpline: {
      name: "Youthline",
      phone: "0800 376 633",
      text: "234",
      website: "www.youthline.co.nz",
    },
  },
  GB: {
    name: "United Kingdom",
    emergency: "999",
    helpline: { name: "Childline", phone: "0800 1111", website: "www.childline.org.uk" },
  },
  US: {
    name: "United States",
    emergency: "911",
    helpline: { name: "988 Suicide & Crisis Lifeline", phone: "988", text: "988" },
  },
};

export const DIRECTORY = "findahelpline.com";
export const PICTURE_REMOVAL = "takeitdown.ncmec.org";
