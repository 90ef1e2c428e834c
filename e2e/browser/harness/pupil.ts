// A pupil who works through the API.

import { type APIRequestContext, expect } from "@playwright/test";

export class Pupil {
  readonly #request: APIRequestContext;
  readonly #headers: Record<string, string>;

  private constructor(request: APIRequestContext, token: string) {
    this.#request = request;
    this.#headers = { Authorization: `Bearer ${token}` };
  }

  /** Joins a class as a new guest. The request context must have no session of its own. */
  static async join(request: APIRequestContext, code: string, name: string): Promise<Pupil> {
    const guest = await request.post("/api/v1/guests", { data: {} });
    const pupil = new Pupil(request, (await guest.json()).token);
    await pupil.#call("/account/classes", { code, name });
    return pupil;
  }

  /** Takes steps at an item: moves, or commands such as "hint". */
  async work(set: string, item: string, steps: string[]): Promise<void> {
    const path = `/sets/${set}/items/${item}`;
    let { token } = await this.#call(path);
    for (const step of steps) {
      const isMove = /\d/.test(step);
      const body = isMove ? { token, move: step } : { token };
      ({ token } = await this.#call(`${path}/${isMove ? "moves" : step}`, body));
    }
  }

  async #call(path: string, data?: object) {
    const options = { method: data ? "POST" : "GET", headers: this.#headers, data };
    const response = await this.#request.fetch(`/api/v1${path}`, options);
    await expect(response).toBeOK();
    return response.json();
  }
}
