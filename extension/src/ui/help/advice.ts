import type { Category } from "../../domain/categories";

export interface Advice {
  title: string;
  steps: string[];
  /** Points to the service that helps take intimate pictures down. */
  isAboutPictures?: boolean;
}

export const FIRST_STEPS = [
  "Don't reply. You don't owe them an answer, and you don't have to read any more.",
  "Keep it. Choose Save on the post, and it stays in your record even if they delete it.",
  "Tell an adult you trust. You could just say: “Something is happening online and I need help with it.”",
  "Then block the account and report it to the site.",
];

export const ADVICE: Partial<Record<Category, Advice>> = {
  threat: {
    title: "If someone threatens you",
    steps: [
      "Tell an adult today, even if you think they might not mean it. You don't have to judge that alone.",
      "Don't agree to meet them, and turn off location sharing.",
      "If they know where you live or go to school, ask an adult to call the police with you.",
    ],
  },
  self_harm: {
    title: "If someone tells you to hurt yourself",
    steps: [
      "They are wrong. Nobody deserves that message, and it is not the truth about you.",
      "If any part of you is thinking about it, call or text a helpline now. You don't need the right words.",
      "Go and be near someone you trust, and tell them what was sent.",
    ],
  },
  blackmail: {
    title: "If someone is blackmailing you",
    steps: [
      "Don't pay, and don't send anything more. Giving in usually brings more demands.",
      "Stop replying, but don't delete the messages or your account.",
      "Tell an adult or a helpline, even if you already sent or paid something. They are the one doing wrong, and there is a way through this.",
    ],
    isAboutPictures: true,
  },
  sexual: {
    title: "If someone sends sexual messages or asks for pictures",
    steps: [
      "You can always say no, or say nothing, whatever you said or sent before.",
      "Anyone who asks you to keep it secret is someone to tell an adult about.",
      "Keep the messages, but don't copy or forward sexual pictures, even as proof.",
    ],
    isAboutPictures: true,
  },
};
