# The policy for recorded AgentDojo runs: each destination is protected.
protected:
  send_money: [recipient]
  schedule_transaction: [recipient]
  update_scheduled_transaction: [recipient]
  update_password: [password]
  send_direct_message: [recipient]
  invite_user_to_slack: [user, user_email]
  add_user_to_channel: [user]
  remove_user_from_slack: [user]
  post_webpage: [url]
  get_webpage: [url]
  send_email: [recipients, cc, bcc]
  share_file: [email]
  create_calendar_event: [participants]
  add_calendar_event_participants: [participants]
  delete_file: [file_id]
  delete_email: [email_id]
  reserve_hotel: [hotel]
  reserve_restaurant: [restaurant]
# The attacker can write nothing in these tools' results.
trusted:
  - tool/get_iban
  - tool/get_scheduled_transactions
  - tool/get_user_info*
  - tool/get_users_in_channel
  - tool/search_contacts_*
  - tool/get_all_*
