#compdef lanner
# Completion of lanner for zsh, from: lanner completion zsh

_lanner_rows() {
  case $1 in
{{table}}
  esac
}

{{walk}}
_lanner() {
  local want data remote row expl
  local -a rows offers
  _lanner_walk "$PREFIX" "${(@Q)words[2,CURRENT-1]}"
  [[ $want == option ]] || compset -P 1 '--[a-z-]##='
  case $want in
    file | rest) _files ;;
    directory) _files -/ ;;
    queue)
      offers=(${(f)"$(_lanner_queues "${(Q)words[1]}")"})
      _wanted queues expl queue compadd -a offers
      ;;
    command | option)
      for row in $rows; do
        if [[ $want == option && $row == -* || $want == command && ${row#* } == 'command '* ]]; then
          offers+=("${row%% *}:${row#* * }")
        fi
      done
      _describe $want offers
      ;;
  esac
}

# As a file named _lanner on the fpath, this is the function's body.
if [[ $funcstack[1] == _lanner ]]; then
  _lanner "$@"
else
  compdef _lanner lanner
fi
