// CodeMirror's mode for Lua, made to know which blocks are open. That gives the indentation of the manual, in which
// `ui.push(ui.menu {` indents once and not twice, and tells completion whose table the cursor is in.
/* global CodeMirror */

export const LUA_MODE = "lunette-lua";

const OPENERS = new Set(["(", "[", "{", "function", "if", "do", "repeat"]);
const CLOSERS = new Set([")", "]", "}", "end", "until"]);

// Whether the line leaves the block. Only a bracket closes a bracket, and only a keyword closes a keyword.
function startsWithCloser(line, block) {
  const isBracket = block.opener.length === 1;
  return (isBracket ? /^\s*[)\]}]/ : /^\s*(?:end|until|else|elseif)\b/).test(line);
}

function follow(state, word, indentation) {
  if (OPENERS.has(word)) {
    // In `ui.text {` and in `ui.text({`, the table's owner is ui.text.
    const owner = state.previous === "(" && state.block ? state.block.owner : state.previous;
    state.block = { opener: word, owner, indentation, outer: state.block };
  } else if (CLOSERS.has(word) && state.block) {
    state.block = state.block.outer;
  }
  state.previous = word;
}

function styleOfName(stream, state) {
  if (stream.match(/^\s*[({"]/, false)) return "callee";
  const isInTable = state.block && state.block.opener === "{";
  return isInTable && stream.match(/^\s*=(?!=)/, false) ? "property" : "variable";
}

CodeMirror.defineMode(LUA_MODE, (config) => {
  const lua = CodeMirror.getMode(config, "lua");
  return {
    startState: () => ({ lua: CodeMirror.startState(lua), block: null, previous: "" }),
    copyState: (state) => ({ ...state, lua: CodeMirror.copyState(lua, state.lua) }),
    token(stream, state) {
      const style = lua.token(stream, state.lua);
      const word = stream.current().trim();
      if (style === "comment" || word === "") return style;
      follow(state, style === "string" ? '"' : word, stream.indentation());
      return style === "variable" || style === "builtin" ? styleOfName(stream, state) : style;
    },
    indent(state, textAfter) {
      if (!state.block) return 0;
      return state.block.indentation + (startsWithCloser(textAfter, state.block) ? 0 : config.indentUnit);
    },
    electricInput: /^\s*(?:end\w?|until|else|[)}])$/,
    lineComment: "--",
  };
});
