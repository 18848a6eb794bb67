# Completion of lanner for bash, from: lanner completion bash

_lanner_rows() {
  case $1 in
{{table}}
  esac
}

{{walk}}
_lanner() {
  local rows want data remote row word index before=() typed=${COMP_WORDS[COMP_CWORD]}
  # Bash cuts --option=value in three, and leaves the quoting in. Nothing that was typed is evaluated.
  for ((index = 1; index < COMP_CWORD; index++)); do
    word=${COMP_WORDS[index]}
    case $word in
      =) continue ;;
      \"*\" | \'*\') word=${word:1:${#word}-2} ;;
      *\\*) IFS= read word <<< "$word" ;;
    esac
    before+=("$word")
  done
  [[ $typed == = ]] && typed=
  _lanner_walk "$typed" "${before[@]}"

  COMPREPLY=()
  case $want in
    file | rest) return ;;
    directory) compopt -o dirnames 2> /dev/null ;;
    queue)
      while IFS= read -r word; do
        printf -v word %q "$word"
        [[ $word == "$typed"* ]] && COMPREPLY+=("$word")
      done < <(_lanner_queues "${COMP_WORDS[0]}")
      ;;
    command | option)
      for row in "${rows[@]}"; do
        if [[ $row == "$typed"* && ($want == option || $row == *' command ') ]]; then
          COMPREPLY+=("${row%% *}")
        fi
      done
      ;;
  esac
  compopt +o default 2> /dev/null
  return 0
}

complete -o default -F _lanner lanner
