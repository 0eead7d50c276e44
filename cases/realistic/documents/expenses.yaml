documents:
  - name: folio-and-late-checkout
    format: mail
    title: "Re: your stay 11 to 14 March, folio for ${record}"
    domain: lindenkai-hotel.example
    parts:
      - by: Annelie Brandvold
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            Thank you for your message about claim ${record}. You are quite right that the folio you
            were handed at departure shows only your own name. The company name was on the
            reservation, LK-207114, but our night system does not carry it across when a guest
            changes rooms, and we moved you from 214 to 308 after the first night because of the
            drilling in the street.
          - >-
            I can reissue it today. Would you confirm how the company name should be written,
            including any letters after it? Our software lets us cancel and replace an invoice but
            never edit one, so the new document will have a different number, and you will see a
            credit note for the old one alongside it. No money moves; it is only the paperwork
            catching up. If your finance people also like to see a postal address or a tax number on
            it, tell me now and I will do it all in one go. Otherwise ${record} will end up with
            more credit notes in it than nights, which happened to one poor gentleman in January.
          - >-
            With kind regards, Annelie Brandvold, Front Office
      - by: Matteo Quarshie
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            Annelie asked me to explain the line marked Sundry 12, which you were unsure how to
            describe on ${record}. It is the printing you had done at the desk on the Wednesday
            morning, 24 colour pages and two comb bindings, EUR 19.20 altogether. The till has no
            button for printing, so it goes under the same heading as umbrellas and postage stamps.
            I have written it out in words on the new folio.
          - >-
            Breakfast is shown apart from the room because the two are taxed at different rates
            here, and the city levy has a line of its own with no tax at all. It makes three nights
            look like nine purchases. A guest from an engineering firm had his claim sent back last
            year for adding them together, and since then I have put a small summary by category at
            the foot of every company invoice. For ${record} it reads: lodging EUR 414, breakfasts
            at EUR 18 each, levy at EUR 3.20 a night, and the one sundry. The bottle of water in the
            room was with our compliments and does not appear anywhere, so please do not go looking
            for it.
          - >-
            The hold of EUR 100 taken at check-in was released on the morning you left. Some banks
            go on showing it as pending for a week or more, but it will not reach your statement.
          - >-
            Best regards, Matteo Quarshie, Guest Accounts
      - by: Annelie Brandvold
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            The replacement is done: invoice 118207, with credit note 118206 cancelling the first. I
            have typed ${record} in the reference box under the address, as you asked. The total is
            the same to the cent. There is no charge for keeping the room until two on the Friday,
            whatever my colleague may have said at the time, as we were half empty and you had
            already put up with the drill.
          - >-
            Housekeeping found a grey notebook and a plug adapter behind the desk in 308. Nobody has
            opened the notebook beyond looking for a name. We take parcels to the post office on
            Tuesdays, or we can keep both in the cupboard behind reception if you expect to be
            visiting your client again before the summer. Just tell me which you would like.
          - >-
            If anything else on ${record} needs explaining, the quietest time to ring the desk is
            between two and four in the afternoon. Matteo is off on Mondays, but he leaves good
            notes and any of us can find the folio from the reservation number.
          - >-
            Warm regards, Annelie
  - name: rail-delay-refund
    format: ticket
    title: "TR-11826: cancelled return train, fare breakdown for ${record}"
    domain: farrowline-travel.example
    parts:
      - by: Colm Devereux
        paragraphs:
          - >-
            ${owner} rang about the return leg on 14 March, booking FL-QX2207. The 16:12 was
            cancelled at the platform and she came back on the 18:12, without a seat as far as the
            border. She is putting together claim ${record} and wants to know what figure to enter
            for the fare, given that some of it will presumably be coming back from the operator.
          - >-
            Our confirmation shows a single total of EUR 226, which is no use to her. It is made up
            of 104 outbound, 104 return, two seat reservations at 5 each and our booking fee of 8. I
            have asked the back office for a version with the lines shown separately.
          - >-
            She has a photo of the departure board and the guard's stamp on a paper slip, but says
            the ticket itself vanished from the app at midnight. Told her not to worry, since we
            keep the barcode on our side for a year. Passing to Ilse for the delay form, as she
            speaks the language and knows which of the operator's three websites actually works. She
            also asked whether it mattered that she boarded the later train without having the
            ticket changed. It does not; the stamp covers it, and the second guard evidently agreed.
      - by: Ilse Vantongeren
        paragraphs:
          - >-
            Delay form lodged, operator's case number 7710-2204. Their own running record has the
            later train arriving two hours and six minutes after the booked time, which puts it in
            the half-fare band for that leg with six minutes to spare. The unused seat reservation
            is refunded in full. I have noted ${record} in the customer reference field so it shows
            on their letter.
          - >-
            On timing, I put 27 of these through with the same operator last quarter. Most were
            settled in about three weeks, the quickest in four days, and two dragged on past two
            months because the form had been filled in with the train the passenger took in the box
            meant for the train they had booked. All were paid in the end. I go through the open
            ones every Thursday after lunch. If ${record} has had no answer by the fourth Thursday I
            will ring their office, where there is one helpful man who works mornings. The online
            status page says In Progress from the first day to the last and is not worth watching.
          - >-
            The soup and sandwich bought during the wait, EUR 11.20, may be recoverable too, as no
            vouchers were handed out at the station. ${owner}, if you still have the till slip,
            could you add a photo here? It needs to show the time. If it has already gone through
            the wash, it is not worth losing sleep over.
      - by: Colm Devereux
        paragraphs:
          - >-
            Itemised confirmation is now attached, along with a one-page letter on our paper giving
            the booked and actual times for ${record}. The letter also explains why the taxi home
            from the station was at the evening tariff, since someone reading the claim cold would
            see a train due in at eight and a cab at twenty past ten and reasonably wonder.
          - >-
            Spoke to ${owner} again. She will enter the fare as charged and mention in the notes on
            ${record} that a partial refund has been applied for, with the case number. She also
            pointed out that we have now twice put her facing backwards. My fault: the seat plan for
            those carriages flips when the train reverses at the junction, and I had read it from
            the wrong end.
          - >-
            Setting the ticket to waiting on supplier. Nothing further is needed from the traveller
            apart from the sandwich slip, if it surfaces. Ilse will post the operator's answer here
            when it comes, with a translation, because their letters manage to sound like a refusal
            even when they are paying up.
  - name: taxi-journeys-export
    format: readme
    title: "About your journey export for ${record}"
    domain: veldmark-cabs.example
    parts:
      - heading: Files in the download
        paragraphs:
          - >-
            You asked for all journeys taken by ${owner} between 11 and 14 March, and we found
            seven. The download holds one spreadsheet with a row for each, and a folder of receipts
            named by journey number, VC-102114 onwards. The reference ${record} was given when the
            request was made and has been printed at the top of every receipt.
          - >-
            The spreadsheet uses semicolons between columns and a comma for decimals, as is usual
            here. If it opens with everything squashed into the first column, use your program's
            import option and choose the semicolon. Do glance at the total afterwards, because a
            fare of 18,20 has been known to turn into eighteen hundred and twenty on a computer set
            to English. Keep an untouched copy before you start sorting or deleting columns. Some
            programs also turn the journey times into dates in the distant past when the file is
            saved, and there is no getting them back.
          - >-
            Times are local, and are taken from the meter, so they show when the car moved off and
            not when it was ordered. Distances are rounded to the nearest hundred metres. Addresses
            are wherever the car actually stopped.
      - heading: Reading the fares
        paragraphs:
          - >-
            The seven fares on ${record} add up to EUR 148.20. Five are the run between the hotel
            and the business park, one is from the station on the first evening and one is back to
            the station on the last day. The business park trips differ by a few euros in each
            direction because the swing bridge was open for shipping on two of the mornings and the
            meter runs while the car waits.
          - >-
            Journey VC-102118 includes twelve minutes of waiting time at the client's gatehouse, EUR
            7.20, while a visitor pass was found. Our drivers know that gate well. Over the winter
            we timed 120 drop-offs there and the average wait was nine minutes, so most regular
            visitors now get out at the barrier and walk the last stretch, which takes about four.
          - >-
            Tips added on the card machine have their own column and carry no tax. Coins handed to
            the driver are not recorded anywhere, and we cannot add them to a receipt afterwards.
            For ${record} there are two card tips, of 2 euros each, already counted in the total.
      - heading: Things that may look odd
        paragraphs:
          - >-
            Our drivers own their cars, and each has a card machine in their own trading name. A
            bank statement will therefore show several unfamiliar businesses and no mention of
            Veldmark at all. The last column of the spreadsheet gives the name as the bank is likely
            to print it, so that ${owner} can tick the journeys off one against another. Three of
            the fares on ${record} were with the same driver and will appear as Osk Vervoer. Another
            comes up as a flower shop, because the driver shares a machine with her husband, and we
            promise that no tulips were charged to you.
          - >-
            One journey is dated the 13th on our side and may show as the 14th at the bank. The
            driver finished after midnight and closed off his machine when he got home. We get two
            or three calls a week about such dates, mostly from people doing their expenses on a
            Sunday evening, and the receipt is the one that has the true day of travel.
          - >-
            A booking for the Thursday lunchtime was cancelled before the car set out, cost nothing,
            and has been left out of the export for ${record}. If you remember a ride that is not
            listed, it was probably hailed in the street. Tell office@veldmark-cabs.example the day
            and roughly where from, and Marit will ask around the drivers.
  - name: preparing-a-visit-claim
    format: page
    title: "Putting a client visit claim together: working notes on ${record}"
    domain: thessaly-rowe-books.example
    parts:
      - heading: Why we wrote it down
        paragraphs:
          - >-
            We do the bookkeeping for a number of firms whose people travel, and when a claim has a
            bit of everything in it we write it up as we go. ${record} is such a claim: three nights
            away, two currencies, a dinner with the client, a cancelled train and a receipt in a
            language none of us reads. The notes are for ${owner} first, and for whoever has to make
            sense of the file next year.
          - >-
            Hester Oyelaran did the first pass and Paul Drummond-Ash did the currency workings.
            Where the notes say I, it is generally Hester. Our own job number is TRB-2614, which you
            will see pencilled on the corner of things and can ignore. We have tried to say what we
            found and how we read it, and to flag the places where we were guessing.
          - >-
            As it stands, ${record} has 23 lines and comes to EUR 1,218.20. Lodging and rail make up
            a little over half. The rest is taxis, meals, some printing and a pair of safety boots,
            which looked like a mistake until we learned that the client will not let anyone on to
            the factory floor without them and had run out of visitors' pairs.
          - >-
            None of it is unusual or worrying. The envelope arrived within a week of the trip, with
            the slips in date order and held by a paper clip, which puts it well ahead of most of
            what comes through our door.
      - heading: Paper and photographs
        paragraphs:
          - >-
            Till receipts are mostly printed on heat-sensitive paper, and they fade. A wallet in a
            back pocket will do it in a couple of months and a car dashboard in an afternoon. Sticky
            tape and highlighter pen both wipe out the print they touch, so the very figure someone
            was trying to draw attention to is the one that disappears. A photograph on the day is
            the best cure we know. Two of the slips for ${record} were already going pale at the
            edges when they reached us, having shared a coat pocket with a hand warmer. We darkened
            them on the copier and both can be read.
          - >-
            Four of the pictures for ${record} were taken on a white tablecloth, and the app cropped
            off the bottom of the slip along with the cloth. We had the paper, so no harm done. A
            dark background works better, with all four corners showing and the phone held flat.
            Long supermarket-style receipts are easier to read in two overlapping pictures than in
            one taken from a great height.
          - >-
            The little slip from the card machine shows that money was paid but not what it bought.
            In restaurants the itemised bill often gets carried off with the saucer, and it is worth
            asking for it back. We once spent most of a morning on the phone to a harbour cafe, by
            way of a neighbour's daughter who had the language, to establish that EUR 27 had been
            lunch for two and not a bottle of something.
          - >-
            Line 16 of ${record} is a luggage locker at the station, 6 euros in coins, and the
            machine gave no ticket. ${owner} wrote the date, place and amount on a hotel notepad at
            the time, and we have filed the page.
      - heading: Two currencies
        paragraphs:
          - >-
            Most of the trip was in euros, but the Thursday visit to the client's second plant was
            over the border, and three lines on ${record} are in crowns. For card spending Paul has
            used the euro amount that actually reached the statement, so there is nothing to
            calculate. The crown figure is kept in the next column to let anyone match the line to
            its receipt.
          - >-
            Card machines abroad often offer to charge you in your home currency, with the
            friendly-looking button on the expensive side. Paul went through a year of one
            customer's statements out of curiosity and found the offer had been accepted 28 times,
            at an average of 4.2 per cent worse than the bank's own rate. It came to EUR 173 for the
            year, or as he put it, a rather good dinner. On ${record} the local currency was chosen
            every time but one, at a kiosk where the assistant pressed the button before turning the
            machine round. The damage was about twenty cents.
          - >-
            Cash is fiddlier. ${owner} drew 500 crowns from a machine and spent 320 of them on a
            ferry and a coffee, so only the part spent appears on ${record}, converted at the rate
            on the withdrawal slip. The remaining notes are, we understand, in a kitchen drawer
            awaiting the next visit. The machine's own fee is entered as a line by itself.
          - >-
            Rounding each line separately leaves our total one cent away from the total you get by
            converting everything at once. We know, and have left it. Please do not spend an evening
            looking for the cent.
      - heading: The client dinner
        paragraphs:
          - >-
            Wednesday's dinner is the largest meal on ${record}, at EUR 212 for five people. Meals
            with guests are booked under a different heading from meals eaten alone, and the tax
            treatment differs, so we need to know who was at the table and which firm each was from.
            Three names are written on the back of the bill. The fourth guest is down as tall man
            from logistics, and a surname would be welcome.
          - >-
            A few words on the purpose of a meal save a lot of head-scratching later. Something like
            went over the commissioning dates for line two is plenty. We are sometimes asked about a
            dinner three years after it was eaten, by which time the host has changed jobs and the
            restaurant is a phone shop, and a scribble made that night is the only evidence that it
            was work.
          - >-
            The card was charged 15 euros more than the printed bill for the Wednesday dinner. The
            difference is the tip, which the waiter added on the machine and initialled on the slip.
            We have split it out on ${record} because there is no tax in it, and leaving it lumped
            in with the food would make the tax figure look wrong to anyone who tried the sum.
          - >-
            Breakfasts were at the hotel and two of the lunches were in the client's canteen as
            their guest, which is why the meal lines look sparse for four days away. Nobody went
            hungry and nothing has been forgotten.
      - heading: Getting there and about
        paragraphs:
          - >-
            ${owner} drove to the home station and left the car there, 14 kilometres each way.
            Mileage needs only a start point, an end point and a date, and we take the distance from
            a route planner. The parking is on ${record} as four days although the trip felt like
            three and a bit, because the car park counts calendar days and the barrier does not
            negotiate.
          - >-
            The return train was cancelled and a part refund has been applied for through the travel
            agent. We have entered the fare as it was paid and put a note in our diary for the end
            of April. Refunds that turn up weeks later are the commonest loose end we see; at one
            year end we had eleven of them, worth EUR 604 together, that nobody could connect with
            any journey. Since then we have kept a list on the wall of money that is expected back,
            with the claim number beside each item. Last December there was only one stray, and it
            turned out to be a deposit on a gas bottle.
          - >-
            Taxi fares on ${record} came as a tidy export from the cab firm, and all seven agree
            with the card statement once you know that each driver trades under his own name. We
            have kept them as separate lines. It is tempting to roll small fares into one, but the
            first question anyone asks about a lump sum for taxis is where they all went, and then
            it has to be unrolled again.
          - >-
            Tram tickets bought by tapping a card leave no paper at all. The transport company's
            site will list the week's taps if you ask within a month, and it is much less bother to
            do so on the way home.
      - heading: Personal bits and pieces
        paragraphs:
          - >-
            Work and private spending get mixed on any trip, and it causes no trouble so long as it
            is marked. The station kiosk receipt on ${record} has a bottle of water, a notebook and
            a chocolate rabbit on it. The rabbit has been struck through in biro with the word mine
            beside it, and we have entered the other two. We wish everyone were so clear.
          - >-
            People who stay on for a weekend at their own cost should get a price for the ordinary
            return journey on the day they book, and keep a picture of it. One of our customers had
            a sales manager who added four days' walking to a trade fair, quite properly, and then
            could not show what the Friday flight would have cost. Reconstructing a fare from five
            months earlier took longer than the walk. The question does not arise on ${record}, but
            ${owner} has mentioned having a cousin near the second plant and so it may next time.
          - >-
            The safety boots, EUR 104, will outlast the visit, so we have coded them to protective
            clothing and not to travel. They still appear on ${record}, since ${owner} paid for them
            on the trip. The receipt is the one none of us could read, and for a day or so the
            translation app had us believing it was for a pair of steel noses.
      - heading: Dates and the month end
        paragraphs:
          - >-
            The trip fell in March and its costs belong in March, whenever the paperwork is
            finished. We close each month on the fifth working day of the next. If ${record} is
            still open by then we will put in an estimate from the lines we already have and reverse
            it afterwards, so the monthly figures will be about right and nobody needs to rush on
            our account.
          - >-
            The rail tickets were bought on 26 February for travel in March, and so turn up on an
            earlier card statement than everything else. Advance bookings are the thing travellers
            most often forget to claim, having paid so long before that it no longer feels like part
            of the trip. When we looked over one firm's year we found nine such tickets that staff
            had simply never asked for.
          - >-
            For comparison, the autumn visit to the same client came to EUR 1,012 for the same
            number of nights. The boots and the crossing to the second plant account for most of the
            rise on ${record}, and the remainder is the hotel's spring rate. Meals were within a few
            euros of last time. We mention it only because someone is bound to put the two side by
            side.
          - >-
            Hester does expense work on Tuesdays and Wednesdays and payroll for the rest of the
            week. A question sent on a Thursday has not been lost if it sits for a few days, though
            you are welcome to ring.
      - heading: Still to tidy up
        paragraphs:
          - >-
            Two small things remain on ${record}. One is the surname of the fourth dinner guest. The
            other is a slip for EUR 8.20 dated the 12th, on which the shop's name has worn away and
            the only legible item is a row of capital letters. From the time of day we suspect a
            pharmacy or a stationer near the hotel. If ${owner} can remember, a one-line reply will
            do.
          - >-
            The hotel reissued its invoice to show the company name, so the file holds an original,
            a credit note and a replacement. We have stapled the three together with the replacement
            on top and drawn a line across the first. Only the replacement's number is quoted on the
            claim. The amounts are identical, and the older pages are kept just to explain the gap
            in the numbering.
          - >-
            Once ${record} is finished, the paper goes into the March wallet in the box for the
            year, which lives in our back room until the accounts are done. If you need a slip back,
            for a guarantee on the boots for instance, write to desk@thessaly-rowe-books.example and
            we will find it. Give us the line number if you can, as March is a fat wallet.
