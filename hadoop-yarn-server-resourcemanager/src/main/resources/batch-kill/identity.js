// Licensed under the Apache License, Version 2.0 (the "License"). It comes with no warranty.
// Says who you are and what you may do, and lets you sign in on a cluster without Kerberos.
import {failureOf, rest} from './api.js';
import {byId, message, update} from './dom.js';
import {shown} from './words.js';

/** @import {Rule, Status} from './api.js' */

const actionsEnabled = byId('ui-actions', HTMLInputElement).value === 'true';
const simpleLogin = byId('simple-login', HTMLInputElement).value === 'true';
/** A name or a principal. Hadoop's web server answers any other with an error page. */
const USER_NAME = /^[^&/@]+(\/[^&/@]+)?(@[^&/@]+)?$/;
const nameField = byId('sign-in-name', HTMLInputElement);

/** @type {Status | undefined} */
let me;
/** The last user who was logged in on this page. */
let loggedIn = '';

/** @returns {string} the short name, or nothing as long as it is not known */
export function myName() {
  return me?.user ?? '';
}

/** @returns {boolean} */
export function mayKill() {
  return actionsEnabled && me?.anonymous === false;
}

/** @returns {boolean} */
export function maySetBlocks() {
  return actionsEnabled && me?.administrator === true;
}

/**
 * @param {Rule} hold
 * @returns {boolean}
 */
export function mayChangeHold({owner}) {
  return maySetBlocks() || (mayKill() && owner === myName());
}

/**
 * @param {Status} status
 * @returns {string}
 */
function describeRights({user, anonymous, administrator}) {
  if (!actionsEnabled) {
    return `You are ${shown(user)}. This page can only look, because actions in the web UI are turned`
      + ' off on this cluster. You can still copy a selection as a yarn command.';
  }
  if (anonymous) {
    return `You are not logged in, and as ${shown(user)} you can only look.`;
  }
  return administrator
    ? `You are ${shown(user)}, a YARN administrator. You may kill any application, and set holds and blocks.`
    : `You are ${shown(user)}. You may kill your own applications, and others as far as their ACLs allow:`
      + ' a preview shows which. You may hold your own, and those of a queue that you administer. Only'
      + ' administrators can see and set blocks.';
}

/**
 * @param {Status} status
 * @returns {string} why you are not who you may think you are, or nothing
 */
function describeSurprise({user, anonymous}) {
  const asked = new URLSearchParams(location.search).get('user.name');
  if (anonymous && loggedIn) {
    return `Your login as ${shown(loggedIn)} has been lost. Sign in again.`;
  }
  return simpleLogin && asked && asked.split(/[/@]/)[0] !== user
    ? `The address names ${shown(asked)}, but this browser is signed in as ${shown(user)}. To switch,`
      + ' sign in below.' : '';
}

/**
 * @param {Status} status
 * @returns {boolean} whether you have become somebody else
 */
export function showIdentity(status) {
  const changed = me !== undefined && (me.user !== status.user || me.anonymous !== status.anonymous);
  const surprise = describeSurprise(status);
  me = status;
  loggedIn = status.anonymous ? loggedIn : status.user;
  update(byId('identity'), [new Text(describeRights(status))]);
  update(byId('trouble'), surprise ? [message('warning', surprise)] : []);
  return changed;
}

/**
 * Loads the page again as this user. Its address must have the selection by now.
 * @param {string} name
 * @returns {Promise<void>}
 */
async function signIn(name) {
  if (!USER_NAME.test(name)) {
    byId('sign-in-note').textContent = 'Hadoop cannot take this name. Give a user name, without an &.';
    return;
  }
  byId('sign-in-note').textContent = 'Signing in…';
  try {
    await rest.signOut();
    history.replaceState(null, '', `?${new URLSearchParams({'user.name': name})}${location.hash}`);
    location.reload();
  } catch (thrown) {
    byId('sign-in-note').textContent = failureOf(thrown).message;
  }
}

/**
 * People add ?user.name= at the very end of an address, where it would be a part of the last filter.
 * @returns {boolean} whether this address is such a one, and is about to be replaced
 */
export function signInFromFragment() {
  const [, fragment, name] = /^(.*)[?&]user\.name=([^&]+)$/.exec(location.hash) ?? [];
  if (!name || !simpleLogin) {
    return false;
  }
  history.replaceState(null, '', fragment);
  signIn(new URLSearchParams(`name=${name}`).get('name') ?? '');
  return true;
}

/** @param {() => void} saveSelection */
export function startSignIn(saveSelection) {
  byId('sign-in').hidden = !simpleLogin;
  byId('sign-in').onsubmit = (event) => {
    event.preventDefault();
    saveSelection();
    signIn(nameField.value.trim());
  };
}
