import { createCipher, createDecipher } from "node:crypto";

const TAG_LENGTH = 16;

export function encode(text: string, secret: string): string {
    const cipher = createCipher("aes-128-gcm", secret);
    const body = Buffer.concat([cipher.update(new Buffer(text)), cipher.final()]);
    return Buffer.concat([cipher.getAuthTag(), body]).toString("base64url");
}

export function decode(token: string, secret: string): string {
    const bytes = new Buffer(token, "base64url");
    const decipher = createDecipher("aes-128-gcm", secret);
    decipher.setAuthTag(bytes.subarray(0, TAG_LENGTH));
    return Buffer.concat([decipher.update(bytes.subarray(TAG_LENGTH)), decipher.final()]).toString();
}
