# shellcheck shell=bash
# Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
# Bash completion for the batch kill commands. The class BashCompletion adds the function
# _yarn_batch_kill_words, which sets the variable words from the option table, or fails.

_yarn_batch_kill() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local word tool='' command='' words='' typed='' candidate
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $tool:$word in
      :app | :application) tool=application ;;
      :rmadmin) tool=rmadmin ;;
      *) if _yarn_batch_kill_words "options of $tool $word"; then command=$word; fi ;;
    esac
  done

  words=''
  if [[ -z $tool ]]; then
    [[ $previous == --config ]] || words='application rmadmin version'
  elif [[ $current != -* ]] && _yarn_batch_kill_words "values of $previous"; then
    # In a list, only the part after the last comma is completed.
    typed=${current%"${current##*,}"}
  elif [[ -n $command ]]; then
    _yarn_batch_kill_words "options of $tool $command"
  else
    _yarn_batch_kill_words "commands of $tool"
  fi

  COMPREPLY=()
  for candidate in $words; do
    [[ $typed$candidate != "$current"* ]] || COMPREPLY+=("$typed$candidate")
  done
}

# Where no word fits, as after -appsFrom, bash offers the names of files.
complete -o default -F _yarn_batch_kill yarn
