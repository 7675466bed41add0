import { describe, expect, it } from "vitest";
import { check, issue } from "../src/tickets.js";

const PRINTED = "_jsZ-2VYdG5UFmznpsACTWcilS2rRvIUAyYf6PwObGDWWVnTZVQRXdbx2FDNFmOO4SKsTbmbtiib4vE";

describe("a ticket", () => {
    it("that was printed earlier is still good", () => {
        expect(check(PRINTED, 1000, "secret")).toEqual({ fare: "child", cents: 450, expires: 2000 });
    });

    it("is issued as it was", () => {
        expect(issue("child", new Date(2000), "secret")).toBe(PRINTED);
    });

    it("expires", () => {
        expect(check(issue("adult", 5, "secret"), 6, "secret")).toBeUndefined();
    });

    it("needs its secret", () => {
        expect(() => check(PRINTED, 1000, "other")).toThrow();
    });
});
