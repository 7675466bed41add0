import { isDate, isNumber } from "node:util";
import { decode, encode } from "./codec.js";
import prices from "./prices.json" assert { type: "json" };

export interface Ticket {
    fare: keyof typeof prices;
    cents: number;
    expires: number;
}

export function issue(fare: Ticket["fare"], expires: Date | number, secret: string): string {
    const time = isDate(expires) ? expires.getTime() : expires;
    return encode(JSON.stringify({ fare, cents: prices[fare], expires: time }), secret);
}

export function check(token: string, now: number, secret: string): Ticket | undefined {
    const ticket: Ticket = JSON.parse(decode(token, secret));
    return !isNumber(ticket.expires) || ticket.expires < now ? undefined : ticket;
}
