var __defProp = Object.defineProperty;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __esm = (fn, res, err) => function __init() {
  if (err) throw err[0];
  try {
    return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
  } catch (e) {
    throw err = [e], e;
  }
};
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};

// node_modules/big.js/big.mjs
function _Big_() {
  function Big2(n) {
    var x = this;
    if (!(x instanceof Big2)) {
      return n === UNDEFINED && arguments.length === 0 ? _Big_() : new Big2(n);
    }
    if (n instanceof Big2) {
      x.s = n.s;
      x.e = n.e;
      x.c = n.c.slice();
    } else {
      if (typeof n !== "string") {
        if (Big2.strict === true && typeof n !== "bigint") {
          throw TypeError(INVALID + "value");
        }
        n = n === 0 && 1 / n < 0 ? "-0" : String(n);
      }
      parse(x, n);
    }
    x.constructor = Big2;
  }
  Big2.prototype = P;
  Big2.DP = DP;
  Big2.RM = RM;
  Big2.NE = NE;
  Big2.PE = PE;
  Big2.strict = STRICT;
  Big2.roundDown = 0;
  Big2.roundHalfUp = 1;
  Big2.roundHalfEven = 2;
  Big2.roundUp = 3;
  return Big2;
}
function parse(x, n) {
  var e, i, nl;
  if (!NUMERIC.test(n)) {
    throw Error(INVALID + "number");
  }
  x.s = n.charAt(0) == "-" ? (n = n.slice(1), -1) : 1;
  if ((e = n.indexOf(".")) > -1) n = n.replace(".", "");
  if ((i = n.search(/e/i)) > 0) {
    if (e < 0) e = i;
    e += +n.slice(i + 1);
    n = n.substring(0, i);
  } else if (e < 0) {
    e = n.length;
  }
  nl = n.length;
  for (i = 0; i < nl && n.charAt(i) == "0"; ) ++i;
  if (i == nl) {
    x.c = [x.e = 0];
  } else {
    for (; nl > 0 && n.charAt(--nl) == "0"; ) ;
    x.e = e - i - 1;
    x.c = [];
    for (e = 0; i <= nl; ) x.c[e++] = +n.charAt(i++);
  }
  return x;
}
function round(x, sd, rm, more) {
  var xc = x.c;
  if (rm === UNDEFINED) rm = x.constructor.RM;
  if (rm !== 0 && rm !== 1 && rm !== 2 && rm !== 3) {
    throw Error(INVALID_RM);
  }
  if (sd < 1) {
    more = rm === 3 && (more || !!xc[0]) || sd === 0 && (rm === 1 && xc[0] >= 5 || rm === 2 && (xc[0] > 5 || xc[0] === 5 && (more || xc[1] !== UNDEFINED)));
    xc.length = 1;
    if (more) {
      x.e = x.e - sd + 1;
      xc[0] = 1;
    } else {
      xc[0] = x.e = 0;
    }
  } else if (sd < xc.length) {
    more = rm === 1 && xc[sd] >= 5 || rm === 2 && (xc[sd] > 5 || xc[sd] === 5 && (more || xc[sd + 1] !== UNDEFINED || xc[sd - 1] & 1)) || rm === 3 && (more || !!xc[0]);
    xc.length = sd;
    if (more) {
      for (; ++xc[--sd] > 9; ) {
        xc[sd] = 0;
        if (sd === 0) {
          ++x.e;
          xc.unshift(1);
          break;
        }
      }
    }
    for (sd = xc.length; !xc[--sd]; ) xc.pop();
  }
  return x;
}
function stringify(x, doExponential, isNonzero) {
  var e = x.e, s = x.c.join(""), n = s.length;
  if (doExponential) {
    s = s.charAt(0) + (n > 1 ? "." + s.slice(1) : "") + (e < 0 ? "e" : "e+") + e;
  } else if (e < 0) {
    for (; ++e; ) s = "0" + s;
    s = "0." + s;
  } else if (e > 0) {
    if (++e > n) {
      for (e -= n; e--; ) s += "0";
    } else if (e < n) {
      s = s.slice(0, e) + "." + s.slice(e);
    }
  } else if (n > 1) {
    s = s.charAt(0) + "." + s.slice(1);
  }
  return x.s < 0 && isNonzero ? "-" + s : s;
}
var DP, RM, MAX_DP, MAX_POWER, NE, PE, STRICT, NAME, INVALID, INVALID_DP, INVALID_RM, DIV_BY_ZERO, P, UNDEFINED, NUMERIC, Big, big_default;
var init_big = __esm({
  "node_modules/big.js/big.mjs"() {
    DP = 20;
    RM = 1;
    MAX_DP = 1e6;
    MAX_POWER = 1e6;
    NE = -7;
    PE = 21;
    STRICT = false;
    NAME = "[big.js] ";
    INVALID = NAME + "Invalid ";
    INVALID_DP = INVALID + "decimal places";
    INVALID_RM = INVALID + "rounding mode";
    DIV_BY_ZERO = NAME + "Division by zero";
    P = {};
    UNDEFINED = void 0;
    NUMERIC = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
    P.abs = function() {
      var x = new this.constructor(this);
      x.s = 1;
      return x;
    };
    P.cmp = function(y) {
      var isneg, x = this, xc = x.c, yc = (y = new x.constructor(y)).c, i = x.s, j = y.s, k = x.e, l = y.e;
      if (!xc[0] || !yc[0]) return !xc[0] ? !yc[0] ? 0 : -j : i;
      if (i != j) return i;
      isneg = i < 0;
      if (k != l) return k > l ^ isneg ? 1 : -1;
      j = (k = xc.length) < (l = yc.length) ? k : l;
      for (i = -1; ++i < j; ) {
        if (xc[i] != yc[i]) return xc[i] > yc[i] ^ isneg ? 1 : -1;
      }
      return k == l ? 0 : k > l ^ isneg ? 1 : -1;
    };
    P.div = function(y) {
      var x = this, Big2 = x.constructor, a = x.c, b = (y = new Big2(y)).c, k = x.s == y.s ? 1 : -1, dp = Big2.DP;
      if (dp !== ~~dp || dp < 0 || dp > MAX_DP) {
        throw Error(INVALID_DP);
      }
      if (!b[0]) {
        throw Error(DIV_BY_ZERO);
      }
      if (!a[0]) {
        y.s = k;
        y.c = [y.e = 0];
        return y;
      }
      var bl, bt, n, cmp, ri, bz = b.slice(), ai = bl = b.length, al = a.length, r = a.slice(0, bl), rl = r.length, q = y, qc = q.c = [], qi = 0, p = dp + (q.e = x.e - y.e) + 1;
      q.s = k;
      k = p < 0 ? 0 : p;
      bz.unshift(0);
      for (; rl++ < bl; ) r.push(0);
      do {
        for (n = 0; n < 10; n++) {
          if (bl != (rl = r.length)) {
            cmp = bl > rl ? 1 : -1;
          } else {
            for (ri = -1, cmp = 0; ++ri < bl; ) {
              if (b[ri] != r[ri]) {
                cmp = b[ri] > r[ri] ? 1 : -1;
                break;
              }
            }
          }
          if (cmp < 0) {
            for (bt = rl == bl ? b : bz; rl; ) {
              if (r[--rl] < bt[rl]) {
                ri = rl;
                for (; ri && !r[--ri]; ) r[ri] = 9;
                --r[ri];
                r[rl] += 10;
              }
              r[rl] -= bt[rl];
            }
            for (; !r[0]; ) r.shift();
          } else {
            break;
          }
        }
        qc[qi++] = cmp ? n : ++n;
        if (r[0] && cmp) r[rl] = a[ai] || 0;
        else r = [a[ai]];
      } while ((ai++ < al || r[0] !== UNDEFINED) && k--);
      if (!qc[0] && qi != 1) {
        qc.shift();
        q.e--;
        p--;
      }
      if (qi > p) round(q, p, Big2.RM, r[0] !== UNDEFINED);
      return q;
    };
    P.eq = function(y) {
      return this.cmp(y) === 0;
    };
    P.gt = function(y) {
      return this.cmp(y) > 0;
    };
    P.gte = function(y) {
      return this.cmp(y) > -1;
    };
    P.lt = function(y) {
      return this.cmp(y) < 0;
    };
    P.lte = function(y) {
      return this.cmp(y) < 1;
    };
    P.minus = P.sub = function(y) {
      var i, j, t, xlty, x = this, Big2 = x.constructor, a = x.s, b = (y = new Big2(y)).s;
      if (a != b) {
        y.s = -b;
        return x.plus(y);
      }
      var xc = x.c.slice(), xe = x.e, yc = y.c, ye = y.e;
      if (!xc[0] || !yc[0]) {
        if (yc[0]) {
          y.s = -b;
        } else if (xc[0]) {
          y = new Big2(x);
        } else {
          y.s = 1;
        }
        return y;
      }
      if (a = xe - ye) {
        if (xlty = a < 0) {
          a = -a;
          t = xc;
        } else {
          ye = xe;
          t = yc;
        }
        t.reverse();
        for (b = a; b--; ) t.push(0);
        t.reverse();
      } else {
        j = ((xlty = xc.length < yc.length) ? xc : yc).length;
        for (a = b = 0; b < j; b++) {
          if (xc[b] != yc[b]) {
            xlty = xc[b] < yc[b];
            break;
          }
        }
      }
      if (xlty) {
        t = xc;
        xc = yc;
        yc = t;
        y.s = -y.s;
      }
      if ((b = (j = yc.length) - (i = xc.length)) > 0) for (; b--; ) xc[i++] = 0;
      for (b = i; j > a; ) {
        if (xc[--j] < yc[j]) {
          for (i = j; i && !xc[--i]; ) xc[i] = 9;
          --xc[i];
          xc[j] += 10;
        }
        xc[j] -= yc[j];
      }
      for (; xc[--b] === 0; ) xc.pop();
      for (; xc[0] === 0; ) {
        xc.shift();
        --ye;
      }
      if (!xc[0]) {
        y.s = 1;
        xc = [ye = 0];
      }
      y.c = xc;
      y.e = ye;
      return y;
    };
    P.mod = function(y) {
      var ygtx, x = this, Big2 = x.constructor, a = x.s, b = (y = new Big2(y)).s;
      if (!y.c[0]) {
        throw Error(DIV_BY_ZERO);
      }
      x.s = y.s = 1;
      ygtx = y.cmp(x) == 1;
      x.s = a;
      y.s = b;
      if (ygtx) return new Big2(x);
      a = Big2.DP;
      b = Big2.RM;
      Big2.DP = Big2.RM = 0;
      x = x.div(y);
      Big2.DP = a;
      Big2.RM = b;
      return this.minus(x.times(y));
    };
    P.neg = function() {
      var x = new this.constructor(this);
      x.s = -x.s;
      return x;
    };
    P.plus = P.add = function(y) {
      var e, k, t, x = this, Big2 = x.constructor;
      y = new Big2(y);
      if (x.s != y.s) {
        y.s = -y.s;
        return x.minus(y);
      }
      var xe = x.e, xc = x.c, ye = y.e, yc = y.c;
      if (!xc[0] || !yc[0]) {
        if (!yc[0]) {
          if (xc[0]) {
            y = new Big2(x);
          } else {
            y.s = x.s;
          }
        }
        return y;
      }
      xc = xc.slice();
      if (e = xe - ye) {
        if (e > 0) {
          ye = xe;
          t = yc;
        } else {
          e = -e;
          t = xc;
        }
        t.reverse();
        for (; e--; ) t.push(0);
        t.reverse();
      }
      if (xc.length - yc.length < 0) {
        t = yc;
        yc = xc;
        xc = t;
      }
      e = yc.length;
      for (k = 0; e; xc[e] %= 10) k = (xc[--e] = xc[e] + yc[e] + k) / 10 | 0;
      if (k) {
        xc.unshift(k);
        ++ye;
      }
      for (e = xc.length; xc[--e] === 0; ) xc.pop();
      y.c = xc;
      y.e = ye;
      return y;
    };
    P.pow = function(n) {
      var x = this, one = new x.constructor("1"), y = one, isneg = n < 0;
      if (n !== ~~n || n < -MAX_POWER || n > MAX_POWER) {
        throw Error(INVALID + "exponent");
      }
      if (isneg) n = -n;
      for (; ; ) {
        if (n & 1) y = y.times(x);
        n >>= 1;
        if (!n) break;
        x = x.times(x);
      }
      return isneg ? one.div(y) : y;
    };
    P.prec = function(sd, rm) {
      if (sd !== ~~sd || sd < 1 || sd > MAX_DP) {
        throw Error(INVALID + "precision");
      }
      return round(new this.constructor(this), sd, rm);
    };
    P.round = function(dp, rm) {
      if (dp === UNDEFINED) dp = 0;
      else if (dp !== ~~dp || dp < -MAX_DP || dp > MAX_DP) {
        throw Error(INVALID_DP);
      }
      return round(new this.constructor(this), dp + this.e + 1, rm);
    };
    P.sqrt = function() {
      var r, c, t, x = this, Big2 = x.constructor, s = x.s, e = x.e, half = new Big2("0.5");
      if (!x.c[0]) return new Big2(x);
      if (s < 0) {
        throw Error(NAME + "No square root");
      }
      s = Math.sqrt(+stringify(x, true, true));
      if (s === 0 || s === 1 / 0) {
        c = x.c.join("");
        if (!(c.length + e & 1)) c += "0";
        s = Math.sqrt(c);
        e = ((e + 1) / 2 | 0) - (e < 0 || e & 1);
        r = new Big2((s == 1 / 0 ? "5e" : (s = s.toExponential()).slice(0, s.indexOf("e") + 1)) + e);
      } else {
        r = new Big2(s + "");
      }
      e = r.e + (Big2.DP += 4);
      do {
        t = r;
        r = half.times(t.plus(x.div(t)));
      } while (t.c.slice(0, e).join("") !== r.c.slice(0, e).join(""));
      return round(r, (Big2.DP -= 4) + r.e + 1, Big2.RM);
    };
    P.times = P.mul = function(y) {
      var c, x = this, Big2 = x.constructor, xc = x.c, yc = (y = new Big2(y)).c, a = xc.length, b = yc.length, i = x.e, j = y.e;
      y.s = x.s == y.s ? 1 : -1;
      if (!xc[0] || !yc[0]) {
        y.c = [y.e = 0];
        return y;
      }
      y.e = i + j;
      if (a < b) {
        c = xc;
        xc = yc;
        yc = c;
        j = a;
        a = b;
        b = j;
      }
      for (c = new Array(j = a + b); j--; ) c[j] = 0;
      for (i = b; i--; ) {
        b = 0;
        for (j = a + i; j > i; ) {
          b = c[j] + yc[i] * xc[j - i - 1] + b;
          c[j--] = b % 10;
          b = b / 10 | 0;
        }
        c[j] = b;
      }
      if (b) ++y.e;
      else c.shift();
      for (i = c.length; !c[--i]; ) c.pop();
      y.c = c;
      return y;
    };
    P.toExponential = function(dp, rm) {
      var x = this, n = x.c[0];
      if (dp !== UNDEFINED) {
        if (dp !== ~~dp || dp < 0 || dp > MAX_DP) {
          throw Error(INVALID_DP);
        }
        x = round(new x.constructor(x), ++dp, rm);
        for (; x.c.length < dp; ) x.c.push(0);
      }
      return stringify(x, true, !!n);
    };
    P.toFixed = function(dp, rm) {
      var x = this, n = x.c[0];
      if (dp !== UNDEFINED) {
        if (dp !== ~~dp || dp < 0 || dp > MAX_DP) {
          throw Error(INVALID_DP);
        }
        x = round(new x.constructor(x), dp + x.e + 1, rm);
        for (dp = dp + x.e + 1; x.c.length < dp; ) x.c.push(0);
      }
      return stringify(x, false, !!n);
    };
    P.toJSON = P.toString = function() {
      var x = this, Big2 = x.constructor;
      return stringify(x, x.e <= Big2.NE || x.e >= Big2.PE, !!x.c[0]);
    };
    if (typeof Symbol !== "undefined") {
      P[/* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom")] = P.toJSON;
    }
    P.toNumber = function() {
      var n = +stringify(this, true, true);
      if (this.constructor.strict === true && !this.eq(n.toString())) {
        throw Error(NAME + "Imprecise conversion");
      }
      return n;
    };
    P.toPrecision = function(sd, rm) {
      var x = this, Big2 = x.constructor, n = x.c[0];
      if (sd !== UNDEFINED) {
        if (sd !== ~~sd || sd < 1 || sd > MAX_DP) {
          throw Error(INVALID + "precision");
        }
        x = round(new Big2(x), sd, rm);
        for (; x.c.length < sd; ) x.c.push(0);
      }
      return stringify(x, sd <= x.e || x.e <= Big2.NE || x.e >= Big2.PE, !!n);
    };
    P.valueOf = function() {
      var x = this, Big2 = x.constructor;
      if (Big2.strict === true) {
        throw Error(NAME + "valueOf disallowed");
      }
      return stringify(x, x.e <= Big2.NE || x.e >= Big2.PE, true);
    };
    Big = _Big_();
    big_default = Big;
  }
});

// lib/json/value.ts
function isJsonObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}
function readNumber(literal) {
  const double = Number(literal);
  if (String(double) === literal) return double;
  const exact = new big_default(literal);
  return Number.isFinite(double) && exact.eq(String(double)) ? double : new ExactNumber(exact);
}
function setMember(object, key, value) {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
var ExactNumber;
var init_value = __esm({
  "lib/json/value.ts"() {
    "use strict";
    init_big();
    ExactNumber = class {
      #text;
      constructor(value) {
        this.#text = value.toString();
      }
      toString() {
        return this.#text;
      }
    };
  }
});

// lib/json/write.ts
function write(value, order) {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (value instanceof ExactNumber) return value.toString();
  if (Array.isArray(value)) return `[${value.map((item) => write(item, order)).join(",")}]`;
  let members = "";
  for (const key of order(Object.keys(value))) {
    const member = value[key];
    if (member !== void 0) members += `${members && ","}${JSON.stringify(key)}:${write(member, order)}`;
  }
  return `{${members}}`;
}
function stringifyJson(value) {
  return write(value, (keys) => keys);
}
function canonicalJson(value) {
  return write(value, (keys) => keys.sort());
}
var init_write = __esm({
  "lib/json/write.ts"() {
    "use strict";
    init_value();
  }
});

// node_modules/jsonc-parser/lib/esm/impl/scanner.js
function createScanner(text, ignoreTrivia = false) {
  const len = text.length;
  let pos = 0, value = "", tokenOffset = 0, token = 16, lineNumber = 0, lineStartOffset = 0, tokenLineStartOffset = 0, prevTokenLineStartOffset = 0, scanError = 0;
  function scanHexDigits(count, exact) {
    let digits = 0;
    let value2 = 0;
    while (digits < count || !exact) {
      let ch = text.charCodeAt(pos);
      if (ch >= 48 && ch <= 57) {
        value2 = value2 * 16 + ch - 48;
      } else if (ch >= 65 && ch <= 70) {
        value2 = value2 * 16 + ch - 65 + 10;
      } else if (ch >= 97 && ch <= 102) {
        value2 = value2 * 16 + ch - 97 + 10;
      } else {
        break;
      }
      pos++;
      digits++;
    }
    if (digits < count) {
      value2 = -1;
    }
    return value2;
  }
  function setPosition(newPosition) {
    pos = newPosition;
    value = "";
    tokenOffset = 0;
    token = 16;
    scanError = 0;
  }
  function scanNumber() {
    let start = pos;
    if (text.charCodeAt(pos) === 48) {
      pos++;
    } else {
      pos++;
      while (pos < text.length && isDigit(text.charCodeAt(pos))) {
        pos++;
      }
    }
    if (pos < text.length && text.charCodeAt(pos) === 46) {
      pos++;
      if (pos < text.length && isDigit(text.charCodeAt(pos))) {
        pos++;
        while (pos < text.length && isDigit(text.charCodeAt(pos))) {
          pos++;
        }
      } else {
        scanError = 3;
        return text.substring(start, pos);
      }
    }
    let end = pos;
    if (pos < text.length && (text.charCodeAt(pos) === 69 || text.charCodeAt(pos) === 101)) {
      pos++;
      if (pos < text.length && text.charCodeAt(pos) === 43 || text.charCodeAt(pos) === 45) {
        pos++;
      }
      if (pos < text.length && isDigit(text.charCodeAt(pos))) {
        pos++;
        while (pos < text.length && isDigit(text.charCodeAt(pos))) {
          pos++;
        }
        end = pos;
      } else {
        scanError = 3;
      }
    }
    return text.substring(start, end);
  }
  function scanString() {
    let result = "", start = pos;
    while (true) {
      if (pos >= len) {
        result += text.substring(start, pos);
        scanError = 2;
        break;
      }
      const ch = text.charCodeAt(pos);
      if (ch === 34) {
        result += text.substring(start, pos);
        pos++;
        break;
      }
      if (ch === 92) {
        result += text.substring(start, pos);
        pos++;
        if (pos >= len) {
          scanError = 2;
          break;
        }
        const ch2 = text.charCodeAt(pos++);
        switch (ch2) {
          case 34:
            result += '"';
            break;
          case 92:
            result += "\\";
            break;
          case 47:
            result += "/";
            break;
          case 98:
            result += "\b";
            break;
          case 102:
            result += "\f";
            break;
          case 110:
            result += "\n";
            break;
          case 114:
            result += "\r";
            break;
          case 116:
            result += "	";
            break;
          case 117:
            const ch3 = scanHexDigits(4, true);
            if (ch3 >= 0) {
              result += String.fromCharCode(ch3);
            } else {
              scanError = 4;
            }
            break;
          default:
            scanError = 5;
        }
        start = pos;
        continue;
      }
      if (ch >= 0 && ch <= 31) {
        if (isLineBreak(ch)) {
          result += text.substring(start, pos);
          scanError = 2;
          break;
        } else {
          scanError = 6;
        }
      }
      pos++;
    }
    return result;
  }
  function scanNext() {
    value = "";
    scanError = 0;
    tokenOffset = pos;
    lineStartOffset = lineNumber;
    prevTokenLineStartOffset = tokenLineStartOffset;
    if (pos >= len) {
      tokenOffset = len;
      return token = 17;
    }
    let code = text.charCodeAt(pos);
    if (isWhiteSpace(code)) {
      do {
        pos++;
        value += String.fromCharCode(code);
        code = text.charCodeAt(pos);
      } while (isWhiteSpace(code));
      return token = 15;
    }
    if (isLineBreak(code)) {
      pos++;
      value += String.fromCharCode(code);
      if (code === 13 && text.charCodeAt(pos) === 10) {
        pos++;
        value += "\n";
      }
      lineNumber++;
      tokenLineStartOffset = pos;
      return token = 14;
    }
    switch (code) {
      // tokens: []{}:,
      case 123:
        pos++;
        return token = 1;
      case 125:
        pos++;
        return token = 2;
      case 91:
        pos++;
        return token = 3;
      case 93:
        pos++;
        return token = 4;
      case 58:
        pos++;
        return token = 6;
      case 44:
        pos++;
        return token = 5;
      // strings
      case 34:
        pos++;
        value = scanString();
        return token = 10;
      // comments
      case 47:
        const start = pos - 1;
        if (text.charCodeAt(pos + 1) === 47) {
          pos += 2;
          while (pos < len) {
            if (isLineBreak(text.charCodeAt(pos))) {
              break;
            }
            pos++;
          }
          value = text.substring(start, pos);
          return token = 12;
        }
        if (text.charCodeAt(pos + 1) === 42) {
          pos += 2;
          const safeLength = len - 1;
          let commentClosed = false;
          while (pos < safeLength) {
            const ch = text.charCodeAt(pos);
            if (ch === 42 && text.charCodeAt(pos + 1) === 47) {
              pos += 2;
              commentClosed = true;
              break;
            }
            pos++;
            if (isLineBreak(ch)) {
              if (ch === 13 && text.charCodeAt(pos) === 10) {
                pos++;
              }
              lineNumber++;
              tokenLineStartOffset = pos;
            }
          }
          if (!commentClosed) {
            pos++;
            scanError = 1;
          }
          value = text.substring(start, pos);
          return token = 13;
        }
        value += String.fromCharCode(code);
        pos++;
        return token = 16;
      // numbers
      case 45:
        value += String.fromCharCode(code);
        pos++;
        if (pos === len || !isDigit(text.charCodeAt(pos))) {
          return token = 16;
        }
      // found a minus, followed by a number so
      // we fall through to proceed with scanning
      // numbers
      case 48:
      case 49:
      case 50:
      case 51:
      case 52:
      case 53:
      case 54:
      case 55:
      case 56:
      case 57:
        value += scanNumber();
        return token = 11;
      // literals and unknown symbols
      default:
        while (pos < len && isUnknownContentCharacter(code)) {
          pos++;
          code = text.charCodeAt(pos);
        }
        if (tokenOffset !== pos) {
          value = text.substring(tokenOffset, pos);
          switch (value) {
            case "true":
              return token = 8;
            case "false":
              return token = 9;
            case "null":
              return token = 7;
          }
          return token = 16;
        }
        value += String.fromCharCode(code);
        pos++;
        return token = 16;
    }
  }
  function isUnknownContentCharacter(code) {
    if (isWhiteSpace(code) || isLineBreak(code)) {
      return false;
    }
    switch (code) {
      case 125:
      case 93:
      case 123:
      case 91:
      case 34:
      case 58:
      case 44:
      case 47:
        return false;
    }
    return true;
  }
  function scanNextNonTrivia() {
    let result;
    do {
      result = scanNext();
    } while (result >= 12 && result <= 15);
    return result;
  }
  return {
    setPosition,
    getPosition: () => pos,
    scan: ignoreTrivia ? scanNextNonTrivia : scanNext,
    getToken: () => token,
    getTokenValue: () => value,
    getTokenOffset: () => tokenOffset,
    getTokenLength: () => pos - tokenOffset,
    getTokenStartLine: () => lineStartOffset,
    getTokenStartCharacter: () => tokenOffset - prevTokenLineStartOffset,
    getTokenError: () => scanError
  };
}
function isWhiteSpace(ch) {
  return ch === 32 || ch === 9;
}
function isLineBreak(ch) {
  return ch === 10 || ch === 13;
}
function isDigit(ch) {
  return ch >= 48 && ch <= 57;
}
var CharacterCodes;
var init_scanner = __esm({
  "node_modules/jsonc-parser/lib/esm/impl/scanner.js"() {
    "use strict";
    (function(CharacterCodes2) {
      CharacterCodes2[CharacterCodes2["lineFeed"] = 10] = "lineFeed";
      CharacterCodes2[CharacterCodes2["carriageReturn"] = 13] = "carriageReturn";
      CharacterCodes2[CharacterCodes2["space"] = 32] = "space";
      CharacterCodes2[CharacterCodes2["_0"] = 48] = "_0";
      CharacterCodes2[CharacterCodes2["_1"] = 49] = "_1";
      CharacterCodes2[CharacterCodes2["_2"] = 50] = "_2";
      CharacterCodes2[CharacterCodes2["_3"] = 51] = "_3";
      CharacterCodes2[CharacterCodes2["_4"] = 52] = "_4";
      CharacterCodes2[CharacterCodes2["_5"] = 53] = "_5";
      CharacterCodes2[CharacterCodes2["_6"] = 54] = "_6";
      CharacterCodes2[CharacterCodes2["_7"] = 55] = "_7";
      CharacterCodes2[CharacterCodes2["_8"] = 56] = "_8";
      CharacterCodes2[CharacterCodes2["_9"] = 57] = "_9";
      CharacterCodes2[CharacterCodes2["a"] = 97] = "a";
      CharacterCodes2[CharacterCodes2["b"] = 98] = "b";
      CharacterCodes2[CharacterCodes2["c"] = 99] = "c";
      CharacterCodes2[CharacterCodes2["d"] = 100] = "d";
      CharacterCodes2[CharacterCodes2["e"] = 101] = "e";
      CharacterCodes2[CharacterCodes2["f"] = 102] = "f";
      CharacterCodes2[CharacterCodes2["g"] = 103] = "g";
      CharacterCodes2[CharacterCodes2["h"] = 104] = "h";
      CharacterCodes2[CharacterCodes2["i"] = 105] = "i";
      CharacterCodes2[CharacterCodes2["j"] = 106] = "j";
      CharacterCodes2[CharacterCodes2["k"] = 107] = "k";
      CharacterCodes2[CharacterCodes2["l"] = 108] = "l";
      CharacterCodes2[CharacterCodes2["m"] = 109] = "m";
      CharacterCodes2[CharacterCodes2["n"] = 110] = "n";
      CharacterCodes2[CharacterCodes2["o"] = 111] = "o";
      CharacterCodes2[CharacterCodes2["p"] = 112] = "p";
      CharacterCodes2[CharacterCodes2["q"] = 113] = "q";
      CharacterCodes2[CharacterCodes2["r"] = 114] = "r";
      CharacterCodes2[CharacterCodes2["s"] = 115] = "s";
      CharacterCodes2[CharacterCodes2["t"] = 116] = "t";
      CharacterCodes2[CharacterCodes2["u"] = 117] = "u";
      CharacterCodes2[CharacterCodes2["v"] = 118] = "v";
      CharacterCodes2[CharacterCodes2["w"] = 119] = "w";
      CharacterCodes2[CharacterCodes2["x"] = 120] = "x";
      CharacterCodes2[CharacterCodes2["y"] = 121] = "y";
      CharacterCodes2[CharacterCodes2["z"] = 122] = "z";
      CharacterCodes2[CharacterCodes2["A"] = 65] = "A";
      CharacterCodes2[CharacterCodes2["B"] = 66] = "B";
      CharacterCodes2[CharacterCodes2["C"] = 67] = "C";
      CharacterCodes2[CharacterCodes2["D"] = 68] = "D";
      CharacterCodes2[CharacterCodes2["E"] = 69] = "E";
      CharacterCodes2[CharacterCodes2["F"] = 70] = "F";
      CharacterCodes2[CharacterCodes2["G"] = 71] = "G";
      CharacterCodes2[CharacterCodes2["H"] = 72] = "H";
      CharacterCodes2[CharacterCodes2["I"] = 73] = "I";
      CharacterCodes2[CharacterCodes2["J"] = 74] = "J";
      CharacterCodes2[CharacterCodes2["K"] = 75] = "K";
      CharacterCodes2[CharacterCodes2["L"] = 76] = "L";
      CharacterCodes2[CharacterCodes2["M"] = 77] = "M";
      CharacterCodes2[CharacterCodes2["N"] = 78] = "N";
      CharacterCodes2[CharacterCodes2["O"] = 79] = "O";
      CharacterCodes2[CharacterCodes2["P"] = 80] = "P";
      CharacterCodes2[CharacterCodes2["Q"] = 81] = "Q";
      CharacterCodes2[CharacterCodes2["R"] = 82] = "R";
      CharacterCodes2[CharacterCodes2["S"] = 83] = "S";
      CharacterCodes2[CharacterCodes2["T"] = 84] = "T";
      CharacterCodes2[CharacterCodes2["U"] = 85] = "U";
      CharacterCodes2[CharacterCodes2["V"] = 86] = "V";
      CharacterCodes2[CharacterCodes2["W"] = 87] = "W";
      CharacterCodes2[CharacterCodes2["X"] = 88] = "X";
      CharacterCodes2[CharacterCodes2["Y"] = 89] = "Y";
      CharacterCodes2[CharacterCodes2["Z"] = 90] = "Z";
      CharacterCodes2[CharacterCodes2["asterisk"] = 42] = "asterisk";
      CharacterCodes2[CharacterCodes2["backslash"] = 92] = "backslash";
      CharacterCodes2[CharacterCodes2["closeBrace"] = 125] = "closeBrace";
      CharacterCodes2[CharacterCodes2["closeBracket"] = 93] = "closeBracket";
      CharacterCodes2[CharacterCodes2["colon"] = 58] = "colon";
      CharacterCodes2[CharacterCodes2["comma"] = 44] = "comma";
      CharacterCodes2[CharacterCodes2["dot"] = 46] = "dot";
      CharacterCodes2[CharacterCodes2["doubleQuote"] = 34] = "doubleQuote";
      CharacterCodes2[CharacterCodes2["minus"] = 45] = "minus";
      CharacterCodes2[CharacterCodes2["openBrace"] = 123] = "openBrace";
      CharacterCodes2[CharacterCodes2["openBracket"] = 91] = "openBracket";
      CharacterCodes2[CharacterCodes2["plus"] = 43] = "plus";
      CharacterCodes2[CharacterCodes2["slash"] = 47] = "slash";
      CharacterCodes2[CharacterCodes2["formFeed"] = 12] = "formFeed";
      CharacterCodes2[CharacterCodes2["tab"] = 9] = "tab";
    })(CharacterCodes || (CharacterCodes = {}));
  }
});

// node_modules/jsonc-parser/lib/esm/impl/string-intern.js
var cachedSpaces, maxCachedValues, cachedBreakLinesWithSpaces;
var init_string_intern = __esm({
  "node_modules/jsonc-parser/lib/esm/impl/string-intern.js"() {
    cachedSpaces = new Array(20).fill(0).map((_, index) => {
      return " ".repeat(index);
    });
    maxCachedValues = 200;
    cachedBreakLinesWithSpaces = {
      " ": {
        "\n": new Array(maxCachedValues).fill(0).map((_, index) => {
          return "\n" + " ".repeat(index);
        }),
        "\r": new Array(maxCachedValues).fill(0).map((_, index) => {
          return "\r" + " ".repeat(index);
        }),
        "\r\n": new Array(maxCachedValues).fill(0).map((_, index) => {
          return "\r\n" + " ".repeat(index);
        })
      },
      "	": {
        "\n": new Array(maxCachedValues).fill(0).map((_, index) => {
          return "\n" + "	".repeat(index);
        }),
        "\r": new Array(maxCachedValues).fill(0).map((_, index) => {
          return "\r" + "	".repeat(index);
        }),
        "\r\n": new Array(maxCachedValues).fill(0).map((_, index) => {
          return "\r\n" + "	".repeat(index);
        })
      }
    };
  }
});

// node_modules/jsonc-parser/lib/esm/impl/format.js
var init_format = __esm({
  "node_modules/jsonc-parser/lib/esm/impl/format.js"() {
    "use strict";
    init_scanner();
    init_string_intern();
  }
});

// node_modules/jsonc-parser/lib/esm/impl/parser.js
function visit(text, visitor, options = ParseOptions.DEFAULT) {
  const _scanner = createScanner(text, false);
  const _jsonPath = [];
  let suppressedCallbacks = 0;
  function toNoArgVisit(visitFunction) {
    return visitFunction ? () => suppressedCallbacks === 0 && visitFunction(_scanner.getTokenOffset(), _scanner.getTokenLength(), _scanner.getTokenStartLine(), _scanner.getTokenStartCharacter()) : () => true;
  }
  function toOneArgVisit(visitFunction) {
    return visitFunction ? (arg) => suppressedCallbacks === 0 && visitFunction(arg, _scanner.getTokenOffset(), _scanner.getTokenLength(), _scanner.getTokenStartLine(), _scanner.getTokenStartCharacter()) : () => true;
  }
  function toOneArgVisitWithPath(visitFunction) {
    return visitFunction ? (arg) => suppressedCallbacks === 0 && visitFunction(arg, _scanner.getTokenOffset(), _scanner.getTokenLength(), _scanner.getTokenStartLine(), _scanner.getTokenStartCharacter(), () => _jsonPath.slice()) : () => true;
  }
  function toBeginVisit(visitFunction) {
    return visitFunction ? () => {
      if (suppressedCallbacks > 0) {
        suppressedCallbacks++;
      } else {
        let cbReturn = visitFunction(_scanner.getTokenOffset(), _scanner.getTokenLength(), _scanner.getTokenStartLine(), _scanner.getTokenStartCharacter(), () => _jsonPath.slice());
        if (cbReturn === false) {
          suppressedCallbacks = 1;
        }
      }
    } : () => true;
  }
  function toEndVisit(visitFunction) {
    return visitFunction ? () => {
      if (suppressedCallbacks > 0) {
        suppressedCallbacks--;
      }
      if (suppressedCallbacks === 0) {
        visitFunction(_scanner.getTokenOffset(), _scanner.getTokenLength(), _scanner.getTokenStartLine(), _scanner.getTokenStartCharacter());
      }
    } : () => true;
  }
  const onObjectBegin = toBeginVisit(visitor.onObjectBegin), onObjectProperty = toOneArgVisitWithPath(visitor.onObjectProperty), onObjectEnd = toEndVisit(visitor.onObjectEnd), onArrayBegin = toBeginVisit(visitor.onArrayBegin), onArrayEnd = toEndVisit(visitor.onArrayEnd), onLiteralValue = toOneArgVisitWithPath(visitor.onLiteralValue), onSeparator = toOneArgVisit(visitor.onSeparator), onComment = toNoArgVisit(visitor.onComment), onError = toOneArgVisit(visitor.onError);
  const disallowComments = options && options.disallowComments;
  const allowTrailingComma = options && options.allowTrailingComma;
  function scanNext() {
    while (true) {
      const token = _scanner.scan();
      switch (_scanner.getTokenError()) {
        case 4:
          handleError(
            14
            /* ParseErrorCode.InvalidUnicode */
          );
          break;
        case 5:
          handleError(
            15
            /* ParseErrorCode.InvalidEscapeCharacter */
          );
          break;
        case 3:
          handleError(
            13
            /* ParseErrorCode.UnexpectedEndOfNumber */
          );
          break;
        case 1:
          if (!disallowComments) {
            handleError(
              11
              /* ParseErrorCode.UnexpectedEndOfComment */
            );
          }
          break;
        case 2:
          handleError(
            12
            /* ParseErrorCode.UnexpectedEndOfString */
          );
          break;
        case 6:
          handleError(
            16
            /* ParseErrorCode.InvalidCharacter */
          );
          break;
      }
      switch (token) {
        case 12:
        case 13:
          if (disallowComments) {
            handleError(
              10
              /* ParseErrorCode.InvalidCommentToken */
            );
          } else {
            onComment();
          }
          break;
        case 16:
          handleError(
            1
            /* ParseErrorCode.InvalidSymbol */
          );
          break;
        case 15:
        case 14:
          break;
        default:
          return token;
      }
    }
  }
  function handleError(error, skipUntilAfter = [], skipUntil = []) {
    onError(error);
    if (skipUntilAfter.length + skipUntil.length > 0) {
      let token = _scanner.getToken();
      while (token !== 17) {
        if (skipUntilAfter.indexOf(token) !== -1) {
          scanNext();
          break;
        } else if (skipUntil.indexOf(token) !== -1) {
          break;
        }
        token = scanNext();
      }
    }
  }
  function parseString(isValue) {
    const value = _scanner.getTokenValue();
    if (isValue) {
      onLiteralValue(value);
    } else {
      onObjectProperty(value);
      _jsonPath.push(value);
    }
    scanNext();
    return true;
  }
  function parseLiteral() {
    switch (_scanner.getToken()) {
      case 11:
        const tokenValue = _scanner.getTokenValue();
        let value = Number(tokenValue);
        if (isNaN(value)) {
          handleError(
            2
            /* ParseErrorCode.InvalidNumberFormat */
          );
          value = 0;
        }
        onLiteralValue(value);
        break;
      case 7:
        onLiteralValue(null);
        break;
      case 8:
        onLiteralValue(true);
        break;
      case 9:
        onLiteralValue(false);
        break;
      default:
        return false;
    }
    scanNext();
    return true;
  }
  function parseProperty() {
    if (_scanner.getToken() !== 10) {
      handleError(3, [], [
        2,
        5
        /* SyntaxKind.CommaToken */
      ]);
      return false;
    }
    parseString(false);
    if (_scanner.getToken() === 6) {
      onSeparator(":");
      scanNext();
      if (!parseValue()) {
        handleError(4, [], [
          2,
          5
          /* SyntaxKind.CommaToken */
        ]);
      }
    } else {
      handleError(5, [], [
        2,
        5
        /* SyntaxKind.CommaToken */
      ]);
    }
    _jsonPath.pop();
    return true;
  }
  function parseObject() {
    onObjectBegin();
    scanNext();
    let needsComma = false;
    while (_scanner.getToken() !== 2 && _scanner.getToken() !== 17) {
      if (_scanner.getToken() === 5) {
        if (!needsComma) {
          handleError(4, [], []);
        }
        onSeparator(",");
        scanNext();
        if (_scanner.getToken() === 2 && allowTrailingComma) {
          break;
        }
      } else if (needsComma) {
        handleError(6, [], []);
      }
      if (!parseProperty()) {
        handleError(4, [], [
          2,
          5
          /* SyntaxKind.CommaToken */
        ]);
      }
      needsComma = true;
    }
    onObjectEnd();
    if (_scanner.getToken() !== 2) {
      handleError(7, [
        2
        /* SyntaxKind.CloseBraceToken */
      ], []);
    } else {
      scanNext();
    }
    return true;
  }
  function parseArray() {
    onArrayBegin();
    scanNext();
    let isFirstElement = true;
    let needsComma = false;
    while (_scanner.getToken() !== 4 && _scanner.getToken() !== 17) {
      if (_scanner.getToken() === 5) {
        if (!needsComma) {
          handleError(4, [], []);
        }
        onSeparator(",");
        scanNext();
        if (_scanner.getToken() === 4 && allowTrailingComma) {
          break;
        }
      } else if (needsComma) {
        handleError(6, [], []);
      }
      if (isFirstElement) {
        _jsonPath.push(0);
        isFirstElement = false;
      } else {
        _jsonPath[_jsonPath.length - 1]++;
      }
      if (!parseValue()) {
        handleError(4, [], [
          4,
          5
          /* SyntaxKind.CommaToken */
        ]);
      }
      needsComma = true;
    }
    onArrayEnd();
    if (!isFirstElement) {
      _jsonPath.pop();
    }
    if (_scanner.getToken() !== 4) {
      handleError(8, [
        4
        /* SyntaxKind.CloseBracketToken */
      ], []);
    } else {
      scanNext();
    }
    return true;
  }
  function parseValue() {
    switch (_scanner.getToken()) {
      case 3:
        return parseArray();
      case 1:
        return parseObject();
      case 10:
        return parseString(true);
      default:
        return parseLiteral();
    }
  }
  scanNext();
  if (_scanner.getToken() === 17) {
    if (options.allowEmptyContent) {
      return true;
    }
    handleError(4, [], []);
    return false;
  }
  if (!parseValue()) {
    handleError(4, [], []);
    return false;
  }
  if (_scanner.getToken() !== 17) {
    handleError(9, [], []);
  }
  return true;
}
var ParseOptions;
var init_parser = __esm({
  "node_modules/jsonc-parser/lib/esm/impl/parser.js"() {
    "use strict";
    init_scanner();
    (function(ParseOptions2) {
      ParseOptions2.DEFAULT = {
        allowTrailingComma: false
      };
    })(ParseOptions || (ParseOptions = {}));
  }
});

// node_modules/jsonc-parser/lib/esm/impl/edit.js
var init_edit = __esm({
  "node_modules/jsonc-parser/lib/esm/impl/edit.js"() {
    "use strict";
    init_format();
    init_parser();
  }
});

// node_modules/jsonc-parser/lib/esm/main.js
function printParseErrorCode(code) {
  switch (code) {
    case 1:
      return "InvalidSymbol";
    case 2:
      return "InvalidNumberFormat";
    case 3:
      return "PropertyNameExpected";
    case 4:
      return "ValueExpected";
    case 5:
      return "ColonExpected";
    case 6:
      return "CommaExpected";
    case 7:
      return "CloseBraceExpected";
    case 8:
      return "CloseBracketExpected";
    case 9:
      return "EndOfFileExpected";
    case 10:
      return "InvalidCommentToken";
    case 11:
      return "UnexpectedEndOfComment";
    case 12:
      return "UnexpectedEndOfString";
    case 13:
      return "UnexpectedEndOfNumber";
    case 14:
      return "InvalidUnicode";
    case 15:
      return "InvalidEscapeCharacter";
    case 16:
      return "InvalidCharacter";
  }
  return "<unknown ParseErrorCode>";
}
var ScanError, SyntaxKind, visit2, ParseErrorCode;
var init_main = __esm({
  "node_modules/jsonc-parser/lib/esm/main.js"() {
    "use strict";
    init_format();
    init_edit();
    init_scanner();
    init_parser();
    (function(ScanError2) {
      ScanError2[ScanError2["None"] = 0] = "None";
      ScanError2[ScanError2["UnexpectedEndOfComment"] = 1] = "UnexpectedEndOfComment";
      ScanError2[ScanError2["UnexpectedEndOfString"] = 2] = "UnexpectedEndOfString";
      ScanError2[ScanError2["UnexpectedEndOfNumber"] = 3] = "UnexpectedEndOfNumber";
      ScanError2[ScanError2["InvalidUnicode"] = 4] = "InvalidUnicode";
      ScanError2[ScanError2["InvalidEscapeCharacter"] = 5] = "InvalidEscapeCharacter";
      ScanError2[ScanError2["InvalidCharacter"] = 6] = "InvalidCharacter";
    })(ScanError || (ScanError = {}));
    (function(SyntaxKind2) {
      SyntaxKind2[SyntaxKind2["OpenBraceToken"] = 1] = "OpenBraceToken";
      SyntaxKind2[SyntaxKind2["CloseBraceToken"] = 2] = "CloseBraceToken";
      SyntaxKind2[SyntaxKind2["OpenBracketToken"] = 3] = "OpenBracketToken";
      SyntaxKind2[SyntaxKind2["CloseBracketToken"] = 4] = "CloseBracketToken";
      SyntaxKind2[SyntaxKind2["CommaToken"] = 5] = "CommaToken";
      SyntaxKind2[SyntaxKind2["ColonToken"] = 6] = "ColonToken";
      SyntaxKind2[SyntaxKind2["NullKeyword"] = 7] = "NullKeyword";
      SyntaxKind2[SyntaxKind2["TrueKeyword"] = 8] = "TrueKeyword";
      SyntaxKind2[SyntaxKind2["FalseKeyword"] = 9] = "FalseKeyword";
      SyntaxKind2[SyntaxKind2["StringLiteral"] = 10] = "StringLiteral";
      SyntaxKind2[SyntaxKind2["NumericLiteral"] = 11] = "NumericLiteral";
      SyntaxKind2[SyntaxKind2["LineCommentTrivia"] = 12] = "LineCommentTrivia";
      SyntaxKind2[SyntaxKind2["BlockCommentTrivia"] = 13] = "BlockCommentTrivia";
      SyntaxKind2[SyntaxKind2["LineBreakTrivia"] = 14] = "LineBreakTrivia";
      SyntaxKind2[SyntaxKind2["Trivia"] = 15] = "Trivia";
      SyntaxKind2[SyntaxKind2["Unknown"] = 16] = "Unknown";
      SyntaxKind2[SyntaxKind2["EOF"] = 17] = "EOF";
    })(SyntaxKind || (SyntaxKind = {}));
    visit2 = visit;
    (function(ParseErrorCode2) {
      ParseErrorCode2[ParseErrorCode2["InvalidSymbol"] = 1] = "InvalidSymbol";
      ParseErrorCode2[ParseErrorCode2["InvalidNumberFormat"] = 2] = "InvalidNumberFormat";
      ParseErrorCode2[ParseErrorCode2["PropertyNameExpected"] = 3] = "PropertyNameExpected";
      ParseErrorCode2[ParseErrorCode2["ValueExpected"] = 4] = "ValueExpected";
      ParseErrorCode2[ParseErrorCode2["ColonExpected"] = 5] = "ColonExpected";
      ParseErrorCode2[ParseErrorCode2["CommaExpected"] = 6] = "CommaExpected";
      ParseErrorCode2[ParseErrorCode2["CloseBraceExpected"] = 7] = "CloseBraceExpected";
      ParseErrorCode2[ParseErrorCode2["CloseBracketExpected"] = 8] = "CloseBracketExpected";
      ParseErrorCode2[ParseErrorCode2["EndOfFileExpected"] = 9] = "EndOfFileExpected";
      ParseErrorCode2[ParseErrorCode2["InvalidCommentToken"] = 10] = "InvalidCommentToken";
      ParseErrorCode2[ParseErrorCode2["UnexpectedEndOfComment"] = 11] = "UnexpectedEndOfComment";
      ParseErrorCode2[ParseErrorCode2["UnexpectedEndOfString"] = 12] = "UnexpectedEndOfString";
      ParseErrorCode2[ParseErrorCode2["UnexpectedEndOfNumber"] = 13] = "UnexpectedEndOfNumber";
      ParseErrorCode2[ParseErrorCode2["InvalidUnicode"] = 14] = "InvalidUnicode";
      ParseErrorCode2[ParseErrorCode2["InvalidEscapeCharacter"] = 15] = "InvalidEscapeCharacter";
      ParseErrorCode2[ParseErrorCode2["InvalidCharacter"] = 16] = "InvalidCharacter";
    })(ParseErrorCode || (ParseErrorCode = {}));
  }
});

// lib/json/parse.ts
var parse_exports = {};
__export(parse_exports, {
  JsonError: () => JsonError,
  MAX_DEPTH: () => MAX_DEPTH2,
  parseJson: () => parseJson,
  parseRecord: () => parseRecord
});
function parseJson(text) {
  return parseToDepth(text, MAX_DEPTH2);
}
function parseRecord(text) {
  return parseToDepth(text, 2 * MAX_DEPTH2);
}
function parseToDepth(text, maxDepth) {
  const result = [];
  const open = [];
  let top = { container: result, key: "" };
  const refuse = (problem, line, column) => {
    throw new JsonError("refused", problem, line + 1, column + 1);
  };
  const add = (value, line, column) => {
    const { container, key } = top;
    if (Array.isArray(container)) container.push(value);
    else if (!Object.hasOwn(container, key)) setMember(container, key, value);
    else if (canonicalJson(container[key] ?? null) !== canonicalJson(value)) {
      refuse("a key is repeated with another value", line, column);
    }
  };
  const begin = (container, line, column) => {
    if (open.push(top) > maxDepth) refuse(`nesting is deeper than ${maxDepth} levels`, line, column);
    top = { container, key: "" };
  };
  const end = (_offset, _length, line, column) => {
    const { container } = top;
    top = open.pop() ?? top;
    add(container, line, column);
  };
  visit2(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key) => {
        top.key = key;
      },
      onLiteralValue: (value, offset, length, line, column) => {
        if (typeof value !== "number") return add(value, line, column);
        const literal = text.slice(offset, offset + length);
        if (HUGE_EXPONENT.test(literal)) refuse("a number's exponent has more than 15 digits", line, column);
        add(readNumber(literal), line, column);
      },
      onError: (code, _offset, _length, line, column) => {
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        throw new JsonError("syntax", problem.toLowerCase(), line + 1, column + 1);
      }
    },
    { disallowComments: true }
  );
  return result[0] ?? null;
}
var MAX_DEPTH2, HUGE_EXPONENT, JsonError;
var init_parse = __esm({
  "lib/json/parse.ts"() {
    "use strict";
    init_main();
    init_value();
    init_write();
    MAX_DEPTH2 = 64;
    HUGE_EXPONENT = /e[+-]?0*[1-9]\d{15}/i;
    JsonError = class extends Error {
      constructor(kind, problem, line, column) {
        super(`${problem} at line ${line}, column ${column}`);
        this.kind = kind;
        this.problem = problem;
        this.line = line;
        this.column = column;
      }
      kind;
      problem;
      line;
      column;
    };
  }
});

// lib/sdk/errors.ts
var HoldpointError = class extends Error {
  name = "HoldpointError";
  approvalId;
  approvalUrl;
  constructor(message, hold) {
    super(message);
    this.approvalId = hold?.id ?? null;
    this.approvalUrl = hold?.url ?? null;
  }
};
var DeniedError = class extends HoldpointError {
  constructor(reason) {
    super(`The call was denied: ${reason}`);
    this.reason = reason;
  }
  reason;
  name = "DeniedError";
};
var RejectedError = class extends HoldpointError {
  constructor(reason, hold) {
    super(`A reviewer rejected the call${reason ? `: ${reason}` : "."}`, hold);
    this.reason = reason;
  }
  reason;
  name = "RejectedError";
};
var ExpiredError = class extends HoldpointError {
  name = "ExpiredError";
};
var DeadlineError = class extends HoldpointError {
  name = "DeadlineError";
};
var AlreadyClaimedError = class extends HoldpointError {
  name = "AlreadyClaimedError";
  constructor(hold) {
    super(
      `Approval ${hold.id} was already claimed, so the call may already have run. It was not run again.`,
      hold
    );
  }
};
var UnreachableError = class extends HoldpointError {
  name = "UnreachableError";
};
var ProtocolError = class extends HoldpointError {
  name = "ProtocolError";
};
var RequestError = class extends HoldpointError {
  constructor(message, status = null) {
    super(message);
    this.status = status;
  }
  status;
  name = "RequestError";
};
function advice(error) {
  if (error instanceof DeniedError) return "Do not repeat it or work around it. Tell the user.";
  if (error instanceof RejectedError)
    return "Do not repeat it unchanged. Follow the reviewer's reason, or ask the user.";
  if (error instanceof AlreadyClaimedError) return "Check whether it took effect before asking again.";
  if (error instanceof DeadlineError || error instanceof ExpiredError)
    return "Tell the user that it needs approval, and repeat it if they want.";
  return "Tell the user that the approval gate could not be asked.";
}
function refusalText(error) {
  return `The tool was not run. ${error.message.replace(/[^.!?]$/, "$&.")} ${advice(error)}`;
}

// lib/sdk/hash-only.ts
init_write();

// lib/masking/presets.ts
var START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt])`;
var word = (source) => new RegExp(`${START}(${source})`, "g");
function narrowBearer(candidate) {
  const [token = ""] = candidate.split(/\.\.|\/\.|\.\/|\.$/, 1);
  const looksRandom = /[a-z]/.test(token) && /[A-Z]/.test(token) && /\d/.test(token);
  const [secret = ""] = looksRandom ? [token] : token.split("/", 1);
  return secret.length < 6 || /^[A-Z]?[a-z]{1,15}$/.test(secret) ? "" : secret;
}
var CREDENTIAL_PRESETS = [
  {
    // In a URL. It stops wherever a URL parser would end the host, so a mask cannot disguise one.
    name: "password",
    pattern: /:\/\/[\w.~%+@$-]{0,256}:([^\s"'`;|&<>()[\]/\\?#]{1,2048})(?=@)/g
  },
  { name: "holdpoint_secret", pattern: /(hp_(?:key|tok)_[\w-]{16,128})/g },
  { name: "aws_access_key", pattern: word("(?:AKIA|ASIA)[A-Z0-9]{16}") },
  {
    name: "aws_secret_key",
    // Forty base64 characters could be anything, so the key's name has to come before them.
    pattern: /(?:secret[_ -]?access|aws[_ -]?secret)(?:[_ -]?key)?[\\"' \t:=]{1,16}([a-z0-9/+]{40})(?![a-z0-9/+])/gi
  },
  { name: "anthropic_key", pattern: word(String.raw`sk-ant-[\w-]{16,256}`) },
  { name: "openai_key", pattern: word(String.raw`sk-[\w-]{20,256}`) },
  {
    name: "bearer_token",
    pattern: new RegExp(String.raw`${START}bearer[ \t]{1,8}(\w[\w.~+/-]{0,8191}={0,2})`, "gi"),
    narrow: narrowBearer
  }
];

// lib/masking/rewrite.ts
init_value();

// lib/masking/mask.ts
function applyPreset(text, { name, pattern, narrow }) {
  return text.replace(pattern, (match, candidate) => {
    const secret = narrow ? narrow(candidate) : candidate;
    if (secret === "") return match;
    return `${match.slice(0, -candidate.length)}[redacted:${name}]${candidate.slice(secret.length)}`;
  });
}
function maskText(text) {
  return CREDENTIAL_PRESETS.reduce(applyPreset, text);
}

// lib/sdk/options.ts
function mergeOptions(...layers) {
  const given = layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, value]) => value !== void 0);
  return Object.fromEntries(given);
}

// lib/sdk/guard.ts
var Gate = class {
  #defaults;
  constructor(defaults) {
    this.#defaults = defaults;
  }
  /** Resolves only if the tool may run, waiting for a reviewer if the call is held. */
  authorize(name, args, options) {
    return this.ask(name, args, mergeOptions(this.#defaults, options));
  }
  /** Wraps a tool, so that each call of it is judged first and runs at most once. */
  guard(name, tool, defaults) {
    return async (args, given) => {
      const options = mergeOptions(this.#defaults, defaults, given);
      const permit = await this.ask(name, args, options);
      try {
        const result = await tool(permit.arguments, { signal: options.signal });
        await permit.report("succeeded");
        return result;
      } catch (error) {
        await permit.report("failed", error instanceof Error ? error.name : void 0);
        throw error;
      }
    };
  }
};

// lib/sdk/patience.ts
var DAY_MS = 864e5;
var Patience = class {
  signal;
  #ends;
  constructor({ signal, deadlineMs = DAY_MS }) {
    if (!(deadlineMs > 0)) throw new RequestError("deadlineMs must be a number above 0.");
    this.signal = signal;
    this.#ends = Date.now() + deadlineMs;
  }
  get leftMs() {
    return Math.max(0, this.#ends - Date.now());
  }
  /** Ends early at the deadline, and throws the signal's reason on an abort. */
  async pause(ms) {
    const { signal } = this;
    signal?.throwIfAborted();
    await new Promise((resolve) => {
      const end = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const timer = setTimeout(end, Math.max(0, Math.min(ms, this.leftMs)));
      signal?.addEventListener("abort", end);
    });
    signal?.throwIfAborted();
  }
};

// lib/sdk/snapshot.ts
init_value();
init_write();
var MAX_DEPTH = 63;
function isPlainObject(value) {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}
function isLeaf(value) {
  if (typeof value === "number" || value instanceof Date) return Number.isFinite(Number(value));
  return value === null || value instanceof ExactNumber || ["string", "boolean", "bigint", "undefined"].includes(typeof value);
}
function rebuild(value, leaf, depth = 0) {
  if (isLeaf(value)) return leaf(value);
  if (depth >= MAX_DEPTH)
    throw new RequestError(`The arguments are circular, or nested deeper than ${MAX_DEPTH} levels.`);
  if (Array.isArray(value)) return Array.from(value, (item) => rebuild(item, leaf, depth + 1));
  if (!isPlainObject(value)) {
    const kind = typeof value === "number" ? "a number that is not finite" : `a ${Object(value).constructor?.name ?? typeof value}`;
    throw new RequestError(
      `The arguments hold ${kind}, which JSON cannot show to a reviewer. Pass plain data.`
    );
  }
  const members = Object.entries(value).filter(([, member]) => member !== void 0);
  return Object.fromEntries(members.map(([name, member]) => [name, rebuild(member, leaf, depth + 1)]));
}
function snapshot(args) {
  return rebuild(args, (leaf) => leaf instanceof Date ? new Date(leaf) : leaf);
}
function toJson(args) {
  return rebuild(args, (leaf) => {
    if (leaf instanceof Date) return leaf.toISOString();
    return typeof leaf === "bigint" ? readNumber(String(leaf)) : leaf ?? null;
  });
}
function withSanitized(own, sanitized) {
  if (Array.isArray(own) && Array.isArray(sanitized))
    return sanitized.map((item, index) => withSanitized(own[index], item));
  if (isJsonObject(sanitized) && typeof own === "string") return stringifyJson(sanitized);
  if (isJsonObject(sanitized) && isPlainObject(own)) {
    const members = Object.entries(sanitized);
    return Object.fromEntries(
      members.map(([name, member]) => [
        name,
        Object.hasOwn(own, name) ? withSanitized(own[name], member) : member
      ])
    );
  }
  return canonicalJson(toJson(own)) === canonicalJson(sanitized) ? own : sanitized;
}

// lib/sdk/transport.ts
var REQUEST_MS = 1e4;
var GRACE_MS = 500;
var FIRST_CONTACT_MS = 2e3;
function environment(name) {
  return globalThis.process?.env?.[name];
}
function readReply(text) {
  try {
    const reply = JSON.parse(text);
    return typeof reply === "object" && !Array.isArray(reply) ? reply : null;
  } catch {
    return null;
  }
}
var Transport = class {
  origin;
  #credentials;
  #fetch;
  constructor(connection, credentials) {
    const url = (connection.url ?? environment("HOLDPOINT_URL"))?.trim() || "http://127.0.0.1:4653";
    const key = (connection.key ?? environment("HOLDPOINT_KEY"))?.trim() ?? "";
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new RequestError("HOLDPOINT_URL must be an http:// or https:// address.");
    if (!/^[!-~]+$/.test(key))
      throw new RequestError("Set HOLDPOINT_KEY to a key from the console's Connect page.");
    this.origin = new URL(url).origin;
    this.#credentials = credentials(key);
    this.#fetch = connection.fetch ?? ((address, init) => fetch(address, init));
  }
  async send(exchange, patience) {
    const givesUp = Date.now() + (exchange.retryForMs ?? Infinity);
    for (; ; ) {
      patience.signal?.throwIfAborted();
      const answer = await this.#attempt(exchange, patience);
      if (typeof answer !== "string") return answer;
      if (Date.now() < givesUp) await patience.pause(1e3);
      patience.signal?.throwIfAborted();
      if (Date.now() >= givesUp || patience.leftMs === 0) {
        throw new UnreachableError(`Holdpoint at ${this.origin} is unreachable: ${answer}.`);
      }
    }
  }
  /** A string is the cause of a failure that may pass. */
  async #attempt(exchange, patience) {
    const { path, body, waitMs = 0 } = exchange;
    const request = new AbortController();
    const abort = () => request.abort();
    const timer = setTimeout(abort, Math.min(waitMs + REQUEST_MS, patience.leftMs + GRACE_MS));
    if (!exchange.finish) patience.signal?.addEventListener("abort", abort);
    let status;
    let text;
    try {
      const headers = { "Content-Type": "application/json", ...this.#credentials, ...exchange.headers };
      const method = body === void 0 ? "GET" : "POST";
      const response = await this.#fetch(this.origin + path, {
        method,
        headers,
        body,
        redirect: "manual",
        signal: request.signal
      });
      status = response.status;
      text = await response.text();
    } catch (error) {
      const { code, cause } = error;
      return request.signal.aborted ? "no answer came in time" : `the connection failed (${String(cause?.code ?? code ?? "no cause given")})`;
    } finally {
      clearTimeout(timer);
      patience.signal?.removeEventListener("abort", abort);
    }
    const reply = readReply(text);
    const message = (reply?.error ?? reply)?.message;
    if (status >= 500 || status === 429 || status === 408) {
      return `it answered ${status}${typeof message === "string" ? ` (${message})` : ""}`;
    }
    if (status >= 400 && typeof message === "string") throw new RequestError(message, status);
    if (reply && status >= 200 && status < 300) return { reply, text };
    throw new ProtocolError(
      `${this.origin} answered ${status}, and not as Holdpoint does. Check HOLDPOINT_URL.`
    );
  }
};
function textOf(reply, field) {
  const value = reply[field];
  return typeof value === "string" ? value : null;
}

// lib/sdk/hash-only.ts
var PATH = "/openapi/v1/firewall-approvals";
var POLL_MS = 1e3;
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
var HashOnlyGate = class extends Gate {
  #options;
  #transport;
  /** The Lynx routes have no claim, so running once is kept here. */
  #used = /* @__PURE__ */ new Set();
  constructor(options) {
    const { signal, deadlineMs, onHold } = options;
    super({ signal, deadlineMs, onHold });
    this.#options = options;
    this.#transport = new Transport(options, (key) => ({
      "X-API-Key": key,
      "X-Lynx-Client-ID": options.clientId
    }));
  }
  async ask(name, given, options) {
    const args = snapshot(given);
    const patience = new Patience(options);
    const verdict = await this.#options.decide(name, snapshot(args));
    if (verdict?.action === "block") throw new DeniedError(maskText(verdict.reason));
    if (verdict?.action !== "allow" && verdict?.action !== "require_approval") {
      throw new ProtocolError('decide() must answer with the action "allow", "block" or "require_approval".');
    }
    const approvalId = verdict.action === "allow" ? null : await this.#obtain(name, args, verdict, options, patience);
    patience.signal?.throwIfAborted();
    const reasonCode = approvalId ? "approved" : "rule_matched";
    return { arguments: args, verdict: "allow", reasonCode, approvalId, report: async () => {
    } };
  }
  async #obtain(name, args, verdict, options, patience) {
    const { agentId, runId, sessionId, timeoutMs = patience.leftMs } = this.#options;
    const reason = maskText(verdict.reason).slice(0, 2e3);
    const request = {
      agentId,
      runId,
      sessionId,
      reason,
      policyId: verdict.policyId,
      clientRequestId: await sha256(
        JSON.stringify([agentId, runId, sessionId, options.callId ?? crypto.randomUUID()])
      ),
      timeoutMs: Math.round(Math.min(Math.max(timeoutMs, 1e3), DAY_MS))
    };
    const body = async () => JSON.stringify({
      ...request,
      toolName: name,
      inputHash: await sha256(canonicalJson(toJson(args ?? {})))
    });
    let { reply } = await this.#transport.send(
      { path: PATH, body: await body(), retryForMs: FIRST_CONTACT_MS },
      patience
    );
    const id = textOf(reply, "id");
    if (!id) throw new ProtocolError("The reply names no approval.");
    const hold = { id, url: `${this.#transport.origin}/approvals/${encodeURIComponent(id)}`, reason };
    if (reply.status === "PENDING") await options.onHold?.(hold);
    while (reply.status === "PENDING") {
      await patience.pause(POLL_MS);
      if (patience.leftMs === 0) throw new DeadlineError(`Nobody has decided yet: ${hold.url}`, hold);
      ({ reply } = await this.#transport.send({ path: `${PATH}/${encodeURIComponent(id)}` }, patience));
    }
    if (reply.status === "REJECTED") throw new RejectedError(textOf(reply, "decisionReason"), hold);
    if (reply.status === "EXPIRED") throw new ExpiredError("The hold ended with no decision.", hold);
    if (reply.status === "APPROVED")
      ({ reply } = await this.#transport.send({ path: PATH, body: await body() }, patience));
    if (reply.status !== "APPROVED" || reply.id !== id)
      throw new ProtocolError("The approval is in a state that this SDK does not know.", hold);
    if (this.#used.has(id)) throw new AlreadyClaimedError(hold);
    this.#used.add(id);
    return id;
  }
};

// lib/sdk/holdpoint.ts
init_write();

// lib/sdk/approvals.ts
var RETRY_HEADER = "X-OrcaRouter-Firewall-Approval";
var WAIT_MS = 25e3;
var COURTESY_MS = 3e3;
var Approvals = class {
  transport;
  constructor(connection) {
    this.transport = new Transport(connection, (key) => ({ Authorization: `Bearer ${key}` }));
  }
  holdOf(id, reply = {}) {
    const url = textOf(reply, "approval_url") ?? `${this.transport.origin}/approvals/${encodeURIComponent(id)}`;
    return { id, url, reason: textOf(reply, "reason") ?? "" };
  }
  async read(id, patience, waitMs = 0) {
    const path = `/api/v1/firewall/approvals/${encodeURIComponent(id)}?wait=${waitMs / 1e3}`;
    const { reply } = await this.transport.send({ path, waitMs }, patience);
    if (reply.id !== id) throw new ProtocolError("The reply is not about the approval that was asked for.");
    return reply;
  }
  /** Resolves once the approval can be claimed. Every other end is an error. */
  async awaitApproved(hold, patience) {
    for (; ; ) {
      const asked = Date.now();
      const reply = await this.read(hold.id, patience, Math.min(WAIT_MS, patience.leftMs));
      switch (reply.state) {
        case "pending":
          await patience.pause(asked + 500 - Date.now());
          if (patience.leftMs > 0) continue;
          throw new DeadlineError(`Nobody has decided yet: ${hold.url}`, hold);
        case "approved":
          if (reply.claimed_at) throw new AlreadyClaimedError(hold);
          if (reply.claimable === true) return;
          throw new ExpiredError("The call was approved, but the approval can no longer be used.", hold);
        case "rejected":
          throw new RejectedError(textOf(reply, "decision_reason"), hold);
        case "expired":
          throw new ExpiredError("The hold ended with no decision.", hold);
        default:
          throw new ProtocolError("The approval is in a state that this SDK does not know.", hold);
      }
    }
  }
  /** If this fails, the hold still expires by itself. */
  withdraw(id) {
    return this.#tell(id, "cancel", {});
  }
  report(id, status, summary) {
    return this.#tell(id, "outcome", { status, summary: summary?.slice(0, 2e3) });
  }
  async #tell(id, action, body) {
    const path = `/api/v1/firewall/approvals/${encodeURIComponent(id)}/${action}`;
    await this.transport.send({ path, body: JSON.stringify(body) }, new Patience({ deadlineMs: COURTESY_MS })).catch(() => {
    });
  }
};

// lib/sdk/holdpoint.ts
function callBody(name, args, options) {
  return stringifyJson({
    tool_name: name,
    arguments: toJson(args ?? {}),
    call_id: options.callId === void 0 ? crypto.randomUUID() : options.callId,
    conversation_id: options.conversationId,
    agent_run_id: options.runId,
    agent_id: options.agentId,
    skill_name: options.skill,
    cost_cents: options.costCents === void 0 ? void 0 : toJson(options.costCents),
    justification: options.justification?.slice(0, 2e3)
  });
}
async function sanitizedArguments(args, replyText) {
  const { parseJson: parseJson2 } = await Promise.resolve().then(() => (init_parse(), parse_exports));
  const sanitized = parseJson2(replyText).arguments;
  if (sanitized === void 0)
    throw new ProtocolError("The verdict is sanitize, but the reply has no arguments.");
  return args === void 0 ? args : withSanitized(args, sanitized);
}
var Holdpoint = class extends Gate {
  #approvals;
  constructor({ url, key, fetch: fetch2, ...defaults } = {}) {
    super(defaults);
    this.#approvals = new Approvals({ url, key, fetch: fetch2 });
  }
  async ask(name, given, options) {
    const approvals = this.#approvals;
    const args = snapshot(given);
    const body = callBody(name, args, options);
    const patience = new Patience(options);
    let hold = options.resume === void 0 ? null : approvals.holdOf(options.resume.trim());
    try {
      for (; ; ) {
        if (hold) await approvals.awaitApproved(hold, patience);
        const retry = hold ? { headers: { [RETRY_HEADER]: hold.id } } : { retryForMs: FIRST_CONTACT_MS };
        const exchange = { path: "/api/v1/firewall/evaluate", body, finish: true, ...retry };
        const { reply, text } = await approvals.transport.send(exchange, patience);
        const id = textOf(reply, "approval_id");
        if (hold && reply.previous_approval_id === hold.id) {
          if (id && reply.verdict === "pending_approval") await approvals.withdraw(id);
          throw new AlreadyClaimedError(hold);
        }
        if (reply.verdict !== "pending_approval") return await this.#permit(args, reply, text, patience);
        if (!id) throw new ProtocolError("The call is held, but the reply names no approval.");
        if (id === hold?.id)
          throw new ProtocolError("The call is still held under an approval that was granted.");
        hold = approvals.holdOf(id, reply);
        await options.onHold?.(hold);
      }
    } catch (error) {
      if (hold) await this.#abandon(hold, error, options);
      throw error;
    }
  }
  async #permit(args, reply, text, patience) {
    const { verdict } = reply;
    const id = textOf(reply, "approval_id");
    const reasonCode = textOf(reply, "reason_code") ?? "";
    if (verdict === "deny" && reasonCode === "approval_rejected" && id) {
      const approval = await this.#approvals.read(id, patience);
      throw new RejectedError(textOf(approval, "decision_reason"), this.#approvals.holdOf(id, reply));
    }
    if (verdict === "deny") throw new DeniedError(textOf(reply, "reason") ?? "no reason was given");
    if (verdict !== "allow" && verdict !== "audit" && verdict !== "sanitize") {
      throw new ProtocolError("The reply has a verdict that this SDK does not know.");
    }
    const approvalId = reasonCode === "approved" ? id : null;
    const report = async (status, summary) => {
      if (approvalId) await this.#approvals.report(approvalId, status, summary);
    };
    const toRun = verdict === "sanitize" ? await sanitizedArguments(args, text) : args;
    if (patience.signal?.aborted || patience.leftMs === 0) {
      await report("failed", "The agent gave up just before running it.");
      patience.signal?.throwIfAborted();
      throw new DeadlineError("The verdict came after the deadline.");
    }
    return { arguments: toRun, verdict, reasonCode, approvalId, report };
  }
  /** Withdraws a hold that its caller has walked away from. After a network error it stays, to be resumed. */
  async #abandon(hold, error, options) {
    if (error instanceof HoldpointError) {
      error.approvalId ??= hold.id;
      error.approvalUrl ??= hold.url;
    }
    const walkedAway = error instanceof DeadlineError ? options.withdrawAtDeadline !== false : !(error instanceof HoldpointError);
    if (walkedAway) await this.#approvals.withdraw(hold.id);
  }
};
function guard(name, tool, options) {
  return new Holdpoint(options).guard(name, tool);
}

// node_modules/eventsource-parser/dist/index.js
var ParseError = class extends Error {
  constructor(message, options) {
    super(message), this.name = "ParseError", this.type = options.type, this.field = options.field, this.value = options.value, this.line = options.line;
  }
};
var LF = 10;
var CR = 13;
var SPACE = 32;
function noop(_arg) {
}
function createParser(config) {
  if (typeof config == "function")
    throw new TypeError(
      "`config` must be an object, got a function instead. Did you mean `createParser({onEvent: fn})`?"
    );
  const { onEvent = noop, onError = noop, onRetry = noop, onComment, maxBufferSize } = config, pendingFragments = [];
  let pendingFragmentsLength = 0, isFirstChunk = true, id, data = "", dataLines = 0, eventType, terminated = false;
  function feed(chunk) {
    if (terminated)
      throw new Error(
        "Cannot feed parser: it was terminated after exceeding the configured max buffer size. Call `reset()` to resume parsing."
      );
    if (isFirstChunk && (isFirstChunk = false, chunk.charCodeAt(0) === 239 && chunk.charCodeAt(1) === 187 && chunk.charCodeAt(2) === 191 && (chunk = chunk.slice(3))), pendingFragments.length === 0) {
      const trailing2 = processLines(chunk);
      trailing2 !== "" && (pendingFragments.push(trailing2), pendingFragmentsLength = trailing2.length), checkBufferSize();
      return;
    }
    if (chunk.indexOf(`
`) === -1 && chunk.indexOf("\r") === -1) {
      pendingFragments.push(chunk), pendingFragmentsLength += chunk.length, checkBufferSize();
      return;
    }
    pendingFragments.push(chunk);
    const input = pendingFragments.join("");
    pendingFragments.length = 0, pendingFragmentsLength = 0;
    const trailing = processLines(input);
    trailing !== "" && (pendingFragments.push(trailing), pendingFragmentsLength = trailing.length), checkBufferSize();
  }
  function checkBufferSize() {
    maxBufferSize !== void 0 && (pendingFragmentsLength + data.length <= maxBufferSize || (terminated = true, pendingFragments.length = 0, pendingFragmentsLength = 0, id = void 0, data = "", dataLines = 0, eventType = void 0, onError(
      new ParseError(`Buffered data exceeded max buffer size of ${maxBufferSize} characters`, {
        type: "max-buffer-size-exceeded"
      })
    )));
  }
  function processLines(chunk) {
    let searchIndex = 0;
    if (chunk.indexOf("\r") === -1) {
      let lfIndex = chunk.indexOf(`
`, searchIndex);
      for (; lfIndex !== -1; ) {
        if (searchIndex === lfIndex) {
          dataLines > 0 && onEvent({ id, event: eventType, data }), id = void 0, data = "", dataLines = 0, eventType = void 0, searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
          continue;
        }
        const firstCharCode = chunk.charCodeAt(searchIndex);
        if (isDataPrefix(chunk, searchIndex, firstCharCode)) {
          const valueStart = chunk.charCodeAt(searchIndex + 5) === SPACE ? searchIndex + 6 : searchIndex + 5, value = chunk.slice(valueStart, lfIndex);
          if (dataLines === 0 && chunk.charCodeAt(lfIndex + 1) === LF) {
            onEvent({ id, event: eventType, data: value }), id = void 0, data = "", eventType = void 0, searchIndex = lfIndex + 2, lfIndex = chunk.indexOf(`
`, searchIndex);
            continue;
          }
          data = dataLines === 0 ? value : `${data}
${value}`, dataLines++;
        } else isEventPrefix(chunk, searchIndex, firstCharCode) ? eventType = chunk.slice(
          chunk.charCodeAt(searchIndex + 6) === SPACE ? searchIndex + 7 : searchIndex + 6,
          lfIndex
        ) || void 0 : parseLine(chunk, searchIndex, lfIndex);
        searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
      }
      return chunk.slice(searchIndex);
    }
    for (; searchIndex < chunk.length; ) {
      const crIndex = chunk.indexOf("\r", searchIndex), lfIndex = chunk.indexOf(`
`, searchIndex);
      let lineEnd = -1;
      if (crIndex !== -1 && lfIndex !== -1 ? lineEnd = crIndex < lfIndex ? crIndex : lfIndex : crIndex !== -1 ? crIndex === chunk.length - 1 ? lineEnd = -1 : lineEnd = crIndex : lfIndex !== -1 && (lineEnd = lfIndex), lineEnd === -1)
        break;
      parseLine(chunk, searchIndex, lineEnd), searchIndex = lineEnd + 1, chunk.charCodeAt(searchIndex - 1) === CR && chunk.charCodeAt(searchIndex) === LF && searchIndex++;
    }
    return chunk.slice(searchIndex);
  }
  function parseLine(chunk, start, end) {
    if (start === end) {
      dispatchEvent();
      return;
    }
    const firstCharCode = chunk.charCodeAt(start);
    if (isDataPrefix(chunk, start, firstCharCode)) {
      const valueStart = chunk.charCodeAt(start + 5) === SPACE ? start + 6 : start + 5, value2 = chunk.slice(valueStart, end);
      data = dataLines === 0 ? value2 : `${data}
${value2}`, dataLines++;
      return;
    }
    if (isEventPrefix(chunk, start, firstCharCode)) {
      eventType = chunk.slice(chunk.charCodeAt(start + 6) === SPACE ? start + 7 : start + 6, end) || void 0;
      return;
    }
    if (firstCharCode === 105 && chunk.charCodeAt(start + 1) === 100 && chunk.charCodeAt(start + 2) === 58) {
      const value2 = chunk.slice(chunk.charCodeAt(start + 3) === SPACE ? start + 4 : start + 3, end);
      value2.includes("\0") || (id = value2);
      return;
    }
    if (firstCharCode === 58) {
      if (onComment) {
        const line2 = chunk.slice(start, end);
        onComment(line2.slice(chunk.charCodeAt(start + 1) === SPACE ? 2 : 1));
      }
      return;
    }
    const line = chunk.slice(start, end), fieldSeparatorIndex = line.indexOf(":");
    if (fieldSeparatorIndex === -1) {
      processField(line, "", line);
      return;
    }
    const field = line.slice(0, fieldSeparatorIndex), offset = line.charCodeAt(fieldSeparatorIndex + 1) === SPACE ? 2 : 1, value = line.slice(fieldSeparatorIndex + offset);
    processField(field, value, line);
  }
  function processField(field, value, line) {
    switch (field) {
      case "event":
        eventType = value || void 0;
        break;
      case "data":
        data = dataLines === 0 ? value : `${data}
${value}`, dataLines++;
        break;
      case "id":
        value.includes("\0") || (id = value);
        break;
      case "retry":
        /^\d+$/.test(value) ? onRetry(parseInt(value, 10)) : onError(
          new ParseError(`Invalid \`retry\` value: "${value}"`, {
            type: "invalid-retry",
            value,
            line
          })
        );
        break;
      default:
        onError(
          new ParseError(
            `Unknown field "${field.length > 20 ? `${field.slice(0, 20)}\u2026` : field}"`,
            { type: "unknown-field", field, value, line }
          )
        );
        break;
    }
  }
  function dispatchEvent() {
    dataLines > 0 && onEvent({
      id,
      event: eventType,
      data
    }), id = void 0, data = "", dataLines = 0, eventType = void 0;
  }
  function reset(options = {}) {
    if (options.consume && pendingFragments.length > 0) {
      const incompleteLine = pendingFragments.join("");
      parseLine(incompleteLine, 0, incompleteLine.length);
    }
    isFirstChunk = true, id = void 0, data = "", dataLines = 0, eventType = void 0, pendingFragments.length = 0, pendingFragmentsLength = 0, terminated = false;
  }
  return { feed, reset };
}
function isDataPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 100 && chunk.charCodeAt(i + 1) === 97 && chunk.charCodeAt(i + 2) === 116 && chunk.charCodeAt(i + 3) === 97 && chunk.charCodeAt(i + 4) === 58;
}
function isEventPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 101 && chunk.charCodeAt(i + 1) === 118 && chunk.charCodeAt(i + 2) === 101 && chunk.charCodeAt(i + 3) === 110 && chunk.charCodeAt(i + 4) === 116 && chunk.charCodeAt(i + 5) === 58;
}

// lib/sdk/approval-fetch.ts
var HELD_LINE = /^(.*) — resolve approval ([0-9a-f]{24}) and retry with header \S+$/gm;
function heldIn(text) {
  if (!text.startsWith('{"error"') || !text.includes('"code":"firewall_approval_pending"')) return [];
  const { message } = JSON.parse(text).error;
  return Array.from(message.matchAll(HELD_LINE), ([, reason = "", id = ""]) => ({ id, reason }));
}
var isStream = (response) => response.ok && Boolean(response.headers.get("content-type")?.includes("text/event-stream"));
var event = (data) => `data: ${data.replaceAll("\n", "\ndata: ")}

`;
async function* dataOf({ body }) {
  const data = [];
  const parser = createParser({ onEvent: (message) => data.push(message.data) });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      parser.feed(piece.value);
      yield* data.splice(0);
    }
  } finally {
    await reader?.cancel().catch(() => {
    });
  }
}
function refusal(error) {
  const body = {
    error: {
      message: refusalText(error),
      type: "invalid_request_error",
      code: "firewall_blocked",
      metadata: { cause: error.name }
    }
  };
  return Response.json(body, { status: 400 });
}
var HeldRequest = class {
  constructor(request, options) {
    this.request = request;
    this.options = options;
    this.#patience = new Patience({ deadlineMs: options.deadlineMs, signal: request.signal });
  }
  request;
  options;
  #patience;
  /** Waits for these calls, sends the request, and goes on until its reply is no hold. */
  async send(calls = []) {
    const attempt = this.request.clone();
    try {
      if (calls.length > 0) await this.#wait(calls);
    } catch (error) {
      if (error instanceof HoldpointError) return refusal(error);
      throw error;
    }
    if (calls.length > 0) attempt.headers.set(RETRY_HEADER, calls.map(({ id }) => id).join());
    const response = await (this.options.fetch ?? fetch)(attempt);
    const again = response.status === 400 ? heldIn(await response.clone().text()) : [];
    return again.length > 0 ? this.send(again) : response;
  }
  /** Passes a stream on. If it ends in a hold, it goes on with the parked answer, less the text already seen. */
  async *follow(response) {
    let calls = [];
    for await (const data of dataOf(response)) {
      if ((calls = heldIn(data)).length > 0) break;
      yield event(data);
    }
    if (calls.length === 0) return;
    const retry = await this.send(calls);
    let repeated = Number(retry.headers.get("X-Holdpoint-Repeated-Events") ?? NaN);
    if (repeated >= 0) {
      for await (const data of dataOf(retry)) if (repeated-- <= 0) yield event(data);
      return;
    }
    if (retry.ok) await retry.body?.cancel();
    yield event(
      await (retry.ok ? refusal(new ExpiredError("The held answer is gone.", null)) : retry).text()
    );
  }
  async #wait(calls) {
    const { url, headers } = this.request;
    const key = headers.get("authorization")?.replace(/^Bearer\s+/i, "");
    const approvals = new Approvals({ url, key: this.options.gatewayKey ?? key, fetch: this.options.fetch });
    const holds = calls.map(({ id, reason }) => approvals.holdOf(id, { reason }));
    try {
      for (const hold of holds) await this.options.onHold?.(hold);
      const ends = await Promise.allSettled(
        holds.map((hold) => approvals.awaitApproved(hold, this.#patience))
      );
      const errors = ends.flatMap((end) => end.status === "rejected" ? end.reason : []);
      if (errors.length > 0) throw errors.find((error) => !(error instanceof ExpiredError)) ?? errors[0];
    } catch (error) {
      if (error instanceof RequestError && error.status === 403) {
        throw new RequestError(
          "To wait for approval, give this key the scope gateway, or pass gatewayKey.",
          403
        );
      }
      await Promise.all(
        holds.map(({ id }) => new Approvals({ url, key, fetch: this.options.fetch }).withdraw(id))
      );
      throw error;
    }
  }
};
function approvalFetch(options = {}) {
  return async (input, init) => {
    const held = new HeldRequest(new Request(input, init), options);
    const response = await held.send();
    if (!isStream(response)) return response;
    const events = held.follow(response);
    const body = new ReadableStream({
      async pull(controller) {
        const next = await events.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: () => void events.return(void 0).catch(() => {
      })
    });
    return new Response(body.pipeThrough(new TextEncoderStream()), response);
  };
}

// lib/sdk/run-or-explain.ts
async function runOrExplain(gate, name, args, tool, options, asResult) {
  let ran = false;
  const run = (judged) => {
    ran = true;
    return tool(judged);
  };
  try {
    return await gate.guard(name, run)(args, options);
  } catch (error) {
    if (ran || !(error instanceof HoldpointError)) throw error;
    return asResult(refusalText(error));
  }
}

// lib/sdk/ai.ts
function isRefusal(output) {
  return typeof output === "object" && output !== null && "holdpoint_refusal" in output;
}
async function finalResult(output) {
  if (typeof output !== "object" || output === null || !(Symbol.asyncIterator in output)) return output;
  let last;
  for await (last of output) ;
  return last;
}
function guardTool(gate, name, tool, options) {
  const { execute, toModelOutput } = tool;
  if (!execute)
    throw new RequestError(`The tool "${name}" has no execute function, so it cannot be guarded.`);
  return {
    ...tool,
    execute: (input, execution) => {
      const run = (judged) => finalResult(execute.call(tool, judged, execution));
      const perCall = { callId: execution.toolCallId, signal: execution.abortSignal };
      return runOrExplain(gate, name, input, run, mergeOptions(options, perCall), (text) => ({
        holdpoint_refusal: text
      }));
    },
    toModelOutput: toModelOutput && ((result) => isRefusal(result.output) ? { type: "json", value: result.output } : toModelOutput.call(tool, result))
  };
}
function guardAiTools(gate, tools, options) {
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, guardTool(gate, name, tool, options)])
  );
}

// lib/sdk/openai-agents.ts
function guardTool2(gate, tool, options) {
  const { invoke, name } = tool;
  if (tool.type !== "function" || !invoke)
    throw new RequestError(`The tool "${name}" is not a function tool, so it cannot be guarded.`);
  return {
    ...tool,
    // The model's JSON text is judged and passed on as text, so nothing is lost in between.
    invoke: (context, input, details) => {
      const run = (judged) => invoke.call(tool, context, judged, details);
      const perCall = { callId: details?.toolCall?.callId, signal: details?.signal };
      return runOrExplain(gate, name, input, run, mergeOptions(options, perCall), (text) => text);
    }
  };
}
function guardAgentTools(gate, tools, options) {
  return tools.map((tool) => guardTool2(gate, tool, options));
}
export {
  AlreadyClaimedError,
  DeadlineError,
  DeniedError,
  ExpiredError,
  HashOnlyGate,
  Holdpoint,
  HoldpointError,
  ProtocolError,
  RejectedError,
  RequestError,
  UnreachableError,
  approvalFetch,
  guard,
  guardAgentTools,
  guardAiTools,
  refusalText
};
