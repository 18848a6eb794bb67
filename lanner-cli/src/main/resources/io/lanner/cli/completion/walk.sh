# Sets kind to that of a word among the rows.
_lanner_kind() {
  local row
  kind=
  for row in "${rows[@]}"; do
    if [[ $row == "$1 "* ]]; then
      row=${row#* }
      kind=${row%% *}
    fi
  done
}

# Takes the word to complete, and then those before it. Sets rows, data, remote, and want: the kind of word that fits.
_lanner_walk() {
  local typed=$1 title=lanner position=1 plain= option= word kind
  shift
  want= data= remote=$LANNER_URL
  _lanner_rows "$title"
  for word in "$@"; do
    if [[ -z $plain$want && $word == --*=* ]]; then
      option=${word%%=*} want=text word=${word#*=}
    fi
    if [[ $want == rest ]]; then
      return
    elif [[ -n $want ]]; then
      case $option in
        --data) data=$word remote= ;;
        --url | --on) remote=$word ;;
      esac
      want=
    elif [[ -z $plain && $word == -- ]]; then
      plain=1
    else
      _lanner_kind "$word"
      if [[ $kind == command ]]; then
        title="$title $word"
        _lanner_rows "$title"
      elif [[ -n $plain || $word != -* ]]; then
        position=$((position + 1))
      elif [[ $kind != flag ]]; then
        option=$word want=$kind
      fi
    fi
  done
  [[ $data == '~/'* ]] && data=$HOME/${data#*/}
  if [[ -n $want ]]; then
    return
  elif [[ -z $plain && $typed == --*=* ]]; then
    _lanner_kind "${typed%%=*}"
    want=$kind
  elif [[ -z $plain && $typed == -* ]]; then
    want=option
  else
    _lanner_kind "$position"
    want=${kind:-command}
  fi
}

# Takes the program as it was typed.
_lanner_queues() {
  local program=$1
  [[ $program == '~/'* ]] && program=$HOME/${program#*/}
  [[ -n $remote ]] || "$program" completion queues ${data:+"--data=$data"} 2> /dev/null < /dev/null
}
